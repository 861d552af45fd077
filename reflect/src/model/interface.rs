use alloc::{collections::BTreeSet, format, string::String, vec::Vec};
use core::{fmt, ops::Index};

use super::{
    BlockVariable, EntryPoint, Node, Pointee, Resource, Size, SpecConstant, Type, TypeIndex,
};

/// Everything that an application needs to know of a module, from [`reflect`](crate::reflect).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Interface {
    /// The major and minor version of SPIR-V.
    pub version: (u8, u8),
    /// The compiler that the header names.
    pub producer: Producer,
    /// The language that `OpSource` names.
    pub language: SourceLanguage,
    /// The types of blocks and pointees, and all types inside them. A member or element type comes
    /// before its parent; only a pointee may come later. `interface[index]` looks one up.
    pub types: Vec<Type>,
    /// Every descriptor variable, used or not, by set, binding and order of declaration.
    /// Descriptor heaps have no binding and are not listed.
    pub resources: Vec<Resource>,
    /// The push-constant blocks, in order of declaration.
    pub push_blocks: Vec<BlockVariable>,
    /// The shader-record blocks of ray tracing, in order of declaration.
    pub shader_records: Vec<BlockVariable>,
    /// The uniform and storage blocks that code reaches only through a descriptor heap, each a
    /// [`Type::Struct`]. A struct in the heap itself is none: the device decides its offsets.
    pub heap_blocks: Vec<TypeIndex>,
    /// The types that device addresses point to: blocks, the targets of every [`Type::Address`],
    /// and structs that code casts an address to. A type is listed once for each stride it has.
    pub pointees: Vec<Pointee>,
    /// The entry points, in order of declaration.
    pub entry_points: Vec<EntryPoint>,
    /// One constant for each `SpecId`, ascending.
    pub spec_constants: Vec<SpecConstant>,
    /// The program that computes [`sizes`](Self::sizes), for [`evaluate`](crate::evaluate).
    /// Operands come before their operation, and no node comes twice.
    pub nodes: Vec<Node>,
    /// Every array length and workgroup dimension that specialization can change, those of shared
    /// and local arrays included.
    pub sizes: Vec<Size>,
    /// The declared capabilities, each once, in order of declaration.
    pub capabilities: Vec<Capability>,
    /// The declared SPIR-V extensions, each once, in order of declaration.
    pub extensions: Vec<String>,
    /// Whether a block breaks the relaxed base layout rules, so that the device needs
    /// `scalarBlockLayout`.
    pub needs_scalar_layout: bool,
    /// Whether a uniform block meets the base alignment rules (std430) but not the extended ones
    /// (std140), so that the device needs `uniformBufferStandardLayout`.
    pub needs_uniform_standard_layout: bool,
}

impl Interface {
    /// The positions in `spec_constants` of the constants that `node` depends on.
    #[doc(hidden)]
    pub fn constants_behind(&self, node: u32) -> Vec<u32> {
        let nodes = &self.nodes[..=node as usize];
        let mut is_needed = alloc::vec![false; nodes.len()];
        let mut positions = BTreeSet::new();
        is_needed[node as usize] = true;
        for (index, node) in nodes.iter().enumerate().rev() {
            if !is_needed[index] {
                continue;
            }
            for &operand in node.operands() {
                is_needed[operand as usize] = true;
            }
            if let Node::Input { constant, .. } = *node {
                positions.insert(constant);
            }
        }
        positions.into_iter().collect()
    }
}

impl Index<TypeIndex> for Interface {
    type Output = Type;

    fn index(&self, index: TypeIndex) -> &Type {
        &self.types[index.0 as usize]
    }
}

named_enum! {
    /// The compiler that wrote a module.
    pub enum Producer {
        /// glslang, alone or inside shaderc.
        Glslang = "glslang",
        /// The DirectX shader compiler.
        Dxc = "DXC",
        /// The Slang compiler.
        Slang = "Slang",
        /// The translator of wgpu.
        Naga = "naga",
        /// rust-gpu. Modules with the generator id of rspirv, which it writes with, count too.
        RustGpu = "rust-gpu",
        /// Any other tool, assemblers and linkers included.
        Other = "another tool",
    }
}

named_enum! {
    /// The language that a module was written in.
    pub enum SourceLanguage {
        /// GLSL, for desktop or ES.
        Glsl = "GLSL",
        /// HLSL.
        Hlsl = "HLSL",
        /// Slang.
        Slang = "Slang",
        /// WGSL.
        Wgsl = "WGSL",
        /// The module names some other language.
        Other = "another language",
        /// The module does not say.
        Unknown = "an unknown language",
    }
}

/// A SPIR-V capability, by its number. Vendors keep adding them, so any number is one.
///
/// ```
/// use spirv_inlay_reflect::Capability;
///
/// assert_eq!(Capability(10).to_string(), "Float64");
/// assert_eq!(Capability(99_999).name(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Capability(pub u32);

impl Capability {
    /// The name in the specification, if this crate knows the number.
    pub fn name(self) -> Option<String> {
        spirv::Capability::from_u32(self.0).map(|known| format!("{known:?}"))
    }
}

impl fmt::Display for Capability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match spirv::Capability::from_u32(self.0) {
            Some(known) => write!(f, "{known:?}"),
            None => write!(f, "capability {}", self.0),
        }
    }
}
