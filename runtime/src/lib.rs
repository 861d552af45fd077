//! Shaders as Rust types: change a shader, and every line of Rust that is now wrong stops compiling.
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

#[macro_use]
mod control;

#[cfg(any(feature = "ash-0_38", feature = "wgpu-31", feature = "vulkano-0_35"))]
mod adapter;
mod block;
mod check;
mod field;
mod interface;
mod layout;
mod macros;
mod math;
mod message;
mod program;
mod specialization;
mod vertex;

// Named like their features, so that the adapter for a crate's next version can stand beside them.
#[cfg(feature = "ash-0_38")]
#[path = "ash/mod.rs"]
pub mod ash_0_38;
#[cfg(feature = "vulkano-0_35")]
#[path = "vulkano/mod.rs"]
pub mod vulkano_0_35;
#[cfg(feature = "wgpu-31")]
#[path = "wgpu/mod.rs"]
pub mod wgpu_31;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
#[doc(hidden)]
pub mod spelled;

pub use block::{Accepts, AsBytes, BytesError, Header, PushBlock, ShaderStruct};
pub use bytemuck;
pub use field::{
    Array, Component, DeviceAddress, Element, F16, Pack, Padded, TightArray, Unaligned,
};
pub use field::{ColumnMajor, Matrix, MatrixStorage, RowMajor, Tight};
pub use interface::resource;
pub use interface::{
    AnyBinding, Binding, EntryPoint, ImageInfo, PushConstants, StageVariable, Stages,
};
pub use layout::ShaderLayout;
pub use program::{LinkError, LinkErrorKind, OwnedProgram, Program, ProgramBinding, PushRange};
pub use specialization::{
    MapEntry, SizedBy, SpecializationError, SpecializationErrorKind, SpecializationInfo,
};
pub use spirv_inlay_macros::ShaderLayout;
pub use spirv_inlay_reflect::{
    Access, Capability, DescriptorKind, ImageDimension, ImageFormat, Scalar, Stage,
};
pub use vertex::{VertexAttribute, VertexBuffer, VertexFormat, VertexInput};

/// The macros, [`Program`], and the traits that give generated structs their methods.
pub mod prelude {
    pub use crate::{
        AsBytes, Header, Program, PushBlock, ShaderLayout, ShaderStruct, pack, shader,
    };
}
