//! Internal to spirv-inlay: the macros, as an ordinary library. Its API may change in any release.
//!
//! ```text
//! tokens ─► options ─► load ─► group ─► plan ─► validate ─► emit ─► tokens
//! ```
//!
//! `generate.rs` runs the steps between the options and the text. Only the plan chooses Rust types,
//! and emitting cannot fail.

#![forbid(unsafe_code)]

mod cache;
mod derive;
mod derives;
mod dialect;
mod emit;
mod generate;
mod group;
mod host;
mod indirect;
pub mod limits;
mod load;
mod names;
mod options;
mod pack;
mod plan;
mod probed;
#[cfg(feature = "reload")]
pub mod reload;
mod report;
mod shader;
mod text;
mod tokens;
mod validate;
mod variants;
mod varyings;
mod wgsl;

pub use host::{Host, Location};

use proc_macro2::{TokenStream, TokenTree};
use report::Report;
use spirv_inlay_compile::Compiled;
use syn::spanned::Spanned;

/// Expands `shader!`. The input is the runtime crate's path, a `;`, and the options.
pub fn shader(input: TokenStream, host: &Host) -> TokenStream {
    let (runtime, options) = split_runtime(input);
    let tokens = tokens::Tokens::default();
    let invocation = match options::parse(&runtime, options, &tokens, host) {
        Ok(invocation) => invocation,
        Err(error) => return error.into_compile_error(),
    };
    let (mut report, mut dependencies) = (Report::new(), load::Dependencies::default());
    let code = generate::generate(&invocation, host, &mut dependencies, &mut report);
    if let (Some(code), true) = (&code, invocation.dumps()) {
        (host.show)(&code.to_string());
    }
    let mut code = code.unwrap_or_default();
    code.append(emit::track(&dependencies));
    let mut expansion = code.into_tokens(host, &tokens);
    expansion.extend(report.into_tokens(|token| tokens.get(token).span()));
    expansion
}

/// Expands `pack!`. The input is the runtime crate's path, a `;`, and the literal.
pub fn pack(input: TokenStream) -> TokenStream {
    let (runtime, literal) = split_runtime(input);
    syn::parse2(literal).map_or_else(syn::Error::into_compile_error, |literal| {
        pack::expand(&runtime, &literal)
    })
}

/// Expands `#[derive(ShaderLayout)]`.
pub fn derive_shader_layout(input: TokenStream) -> TokenStream {
    syn::parse2(input).map_or_else(syn::Error::into_compile_error, |input| {
        derive::shader_layout(&input)
    })
}

/// Expands `#[derive(ShaderSet)]`.
pub fn derive_shader_set(input: TokenStream) -> TokenStream {
    syn::parse2(input).map_or_else(syn::Error::into_compile_error, |input| {
        derive::shader_set(&input)
    })
}

/// Reflects, plans and emits any module, for fuzzing. It gives the code, if the module is accepted.
#[doc(hidden)]
pub fn fuzz_plan(words: &[u32]) -> Option<String> {
    let compiled = Compiled {
        words: words.to_vec(),
        reference: None,
        language: None,
        label: "fuzz.spv".to_owned(),
        warnings: Vec::new(),
        probed: None,
        mentions: Vec::new(),
        in_registers: Vec::new(),
        wgsl: None,
    };
    let (token, value) = (tokens::Token::default(), options::Math::Glam("glam-0_34"));
    let shader = shader::Shader::new(&compiled, false, token).ok()?;
    let mut group = group::Group::new(vec![&shader], group::Modules::None, Default::default());
    group.options.math = Some(tokens::Given { value, token });
    let plan = plan::plan(&group, &mut Report::new())?;
    Some(emit::Emitter::new(&plan, &group).emit().to_string())
}

fn split_runtime(input: TokenStream) -> (TokenStream, TokenStream) {
    let mut tokens = input.into_iter();
    let runtime = tokens
        .by_ref()
        .take_while(|token| !matches!(token, TokenTree::Punct(punct) if punct.as_char() == ';'));
    (runtime.collect(), tokens.collect())
}
