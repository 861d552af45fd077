//! Internal to spirv-inlay: the procedural macros, and the only reader of the environment.

#![forbid(unsafe_code)]

use std::env;

use proc_macro::{Span, TokenStream};
use spirv_inlay_codegen::{Host, Location};
use spirv_inlay_compile::Environment;

/// What `spirv_inlay::shader!` expands to.
#[proc_macro]
pub fn shader(input: TokenStream) -> TokenStream {
    spirv_inlay_codegen::shader(input.into(), &host()).into()
}

/// What `spirv_inlay::pack!` expands to.
#[proc_macro]
pub fn pack(input: TokenStream) -> TokenStream {
    spirv_inlay_codegen::pack(input.into()).into()
}

// rustdoc would append a doc here to the one that the runtime crate gives it.
#[allow(missing_docs)]
#[proc_macro_derive(ShaderLayout, attributes(inlay))]
pub fn derive_shader_layout(input: TokenStream) -> TokenStream {
    spirv_inlay_codegen::derive_shader_layout(input.into()).into()
}

#[allow(missing_docs)]
#[proc_macro_derive(ShaderSet, attributes(inlay))]
pub fn derive_shader_set(input: TokenStream) -> TokenStream {
    spirv_inlay_codegen::derive_shader_set(input.into()).into()
}

/// rust-analyzer's newer protocol knows the file, so the name of its macro server counts too.
fn is_editor() -> bool {
    let program = env::current_exe().unwrap_or_default();
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("rust-analyzer") || Span::call_site().local_file().is_none()
}

fn host() -> Host {
    macro_rules! features {
        ($($name:literal)*) => { [$(($name, cfg!(feature = $name))),*] };
    }
    let features = features!("glam-0_30" "glam-0_31" "glam-0_32" "glam-0_33" "glam-0_34" "nalgebra-0_34" "nalgebra-0_35" "mint" "reload" "serde");
    let current_dir = env::current_dir().unwrap_or_default();
    Host {
        environment: Environment::read(&|name| env::var_os(name), current_dir, env::args_os()),
        features: features
            .into_iter()
            .filter_map(|(name, is_on)| is_on.then_some(name))
            .collect(),
        variable: |name| env::var_os(name),
        locate: |span| {
            let span = span.unwrap();
            let file = std::path::absolute(span.local_file()?).ok()?;
            Some(Location {
                file,
                line: span.line() as u32,
                column: span.column() as u32,
            })
        },
        lex: |text| text.parse::<TokenStream>().ok().map(Into::into),
        is_editor: is_editor(),
        show: |text| eprintln!("{text}"),
    }
}
