//! Internal to spirv-inlay: the macros, as an ordinary library. Its API may change in any release.
//!
//! ```text
//! tokens ─► options ─► shader ─► plan ─► emit ─► tokens
//! ```
//!
//! Only the plan chooses Rust types, and emitting cannot fail.

#![forbid(unsafe_code)]

mod derive;
mod derives;
mod emit;
mod expand;
mod host;
pub mod limits;
mod names;
mod options;
mod pack;
mod plan;
mod report;
mod shader;
mod text;

pub use host::{Host, Location};

use proc_macro2::{Span, TokenStream, TokenTree};
use report::Report;
use spirv_inlay_compile::Compiled;

/// Expands `shader!`. The input is the runtime crate's path, a `;`, and the options.
pub fn shader(input: TokenStream, host: &Host) -> TokenStream {
    let (runtime, options) = split_runtime(input);
    match syn::parse2(options) {
        Ok(invocation) => expand::expand(&runtime, &invocation, host),
        Err(error) => Report::from(error).into_tokens(),
    }
}

/// Expands `pack!`. The input is the runtime crate's path, a `;`, and the literal.
pub fn pack(input: TokenStream) -> TokenStream {
    let (runtime, literal) = split_runtime(input);
    match syn::parse2(literal) {
        Ok(literal) => pack::expand(&runtime, &literal),
        Err(error) => Report::from(error).into_tokens(),
    }
}

/// Expands `#[derive(ShaderLayout)]`.
pub fn derive_shader_layout(input: TokenStream) -> TokenStream {
    syn::parse2(input)
        .map(|input| derive::expand(&input))
        .unwrap_or_else(|error| Report::from(error).into_tokens())
}

/// Reflects, plans and emits any words, for fuzzing. It gives the code, if they are accepted.
#[doc(hidden)]
pub fn fuzz_plan(words: &[u32]) -> Option<String> {
    let label = "fuzz.spv".to_owned();
    let compiled = Compiled {
        words: words.to_vec(),
        reference: None,
        language: None,
        label,
        warnings: Vec::new(),
    };
    let shaders = [&shader::Shader::new(compiled, false, Span::call_site()).ok()?];
    let plan = plan::plan(
        &shaders,
        &plan::Wishes {
            math: plan::Math::Glam,
            ..Default::default()
        },
    )
    .ok()?;
    let (options, derives) = (&Default::default(), &Default::default());
    Some(
        emit::Emitter::new(&plan, &shaders, options, derives)
            .emit(&[])
            .to_string(),
    )
}

fn split_runtime(input: TokenStream) -> (TokenStream, TokenStream) {
    let mut tokens = input.into_iter();
    let runtime = tokens
        .by_ref()
        .take_while(|token| !matches!(token, TokenTree::Punct(punct) if punct.as_char() == ';'));
    (runtime.collect(), tokens.collect())
}
