use crate::interface::specialization::{ConstantInfo, SizeRule};
use spirv_inlay_reflect::{Capability, Node};

#[doc(hidden)]
pub type Translator = core::panic::AssertUnwindSafe<&'static (dyn core::any::Any + Send + Sync)>;

/// The data that all entry points of one SPIR-V module share.
#[derive(Debug)]
#[doc(hidden)]
pub struct ModuleInfo {
    /// The shader's file, for messages.
    pub source: &'static str,
    /// The Rust module's path, where the file alone does not tell shaders apart. Else empty.
    pub rust_module: &'static str,
    /// Empty for a shader with variants.
    pub words: &'static [u32],
    /// Tells modules apart where addresses cannot, in a `const`.
    pub fingerprint: u64,
    /// The source's rows are SPIR-V's columns, as for HLSL and Slang.
    pub transposed: bool,
    pub capabilities: &'static [Capability],
    pub extensions: &'static [&'static str],
    pub needs_scalar_layout: bool,
    pub needs_uniform_standard_layout: bool,
    /// A specialization constant sizes an array in a block. Vulkan allows that only once it is baked.
    pub specializes_blocks: bool,
    /// The specialization constants, by id.
    pub constants: &'static [ConstantInfo],
    /// The expressions that compute sizes from those constants.
    pub nodes: &'static [Node],
    /// The valid range of each such size.
    pub rules: &'static [SizeRule],
    /// For WGSL source.
    pub wgsl: Option<&'static super::WgslInfo>,
    /// See [`EntryPoint::translator`](crate::EntryPoint::translator).
    pub translators: &'static [Translator],
    /// How to compile it again. Empty for a module that `shader!` did not make.
    #[cfg(feature = "reload")]
    pub recipe: &'static str,
}

impl ModuleInfo {
    /// The defaults, which generated code leaves out to save compile time.
    pub const EMPTY: Self = Self {
        source: "",
        rust_module: "",
        words: &[],
        fingerprint: 0,
        transposed: false,
        capabilities: &[],
        extensions: &[],
        needs_scalar_layout: false,
        needs_uniform_standard_layout: false,
        specializes_blocks: false,
        constants: &[],
        nodes: &[],
        rules: &[],
        wgsl: None,
        translators: &[],
        #[cfg(feature = "reload")]
        recipe: "",
    };
}

/// Little-endian bytes as words. One literal is far cheaper for rustc than one for each word.
pub const fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    assert!(bytes.len() == size_of::<[u32; N]>());
    // SAFETY: `bytes` is exactly as long as the result, the read needs no alignment, and any bits
    // are a `u32`.
    let mut words = unsafe { bytes.as_ptr().cast::<[u32; N]>().read_unaligned() };
    let mut index = 0;
    while cfg!(target_endian = "big") && index < N {
        words[index] = words[index].swap_bytes();
        index += 1;
    }
    words
}
