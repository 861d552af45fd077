//! Internal to spirv-inlay: the procedural macros.

use proc_macro::TokenStream;

/// See `spirv_inlay::shader!`.
#[proc_macro]
pub fn shader(_: TokenStream) -> TokenStream {
    TokenStream::new()
}

/// See `spirv_inlay::pack!`.
#[proc_macro]
pub fn pack(_: TokenStream) -> TokenStream {
    TokenStream::new()
}

/// See `spirv_inlay::ShaderLayout`.
#[proc_macro_derive(ShaderLayout, attributes(inlay))]
pub fn derive_shader_layout(_: TokenStream) -> TokenStream {
    TokenStream::new()
}
