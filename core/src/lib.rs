//! Field types, a shader's interface, and the `const fn`s that compare Rust with it.
//!
//! Programs use all of this through `spirv-inlay`, which adds the macros. Name this crate only to
//! write an [`adapter`] for a graphics crate.

#![no_std]

extern crate alloc;

#[macro_use]
mod types;

pub mod adapter;
mod checks;
mod error;
pub mod indirect;
mod interface;

#[doc(hidden)]
pub mod expansion;

pub use bytemuck;
pub use checks::link::{Program, ProgramBinding, PushRange};
pub use checks::pipeline::{HasSet, Pipeline, PushList, SetList, Target};
pub use checks::set::{AsDescriptor, ShaderSet};
pub use checks::vertex::{VertexAttribute, VertexBuffer, VertexFormat, VertexInput};
pub use error::{Error, ErrorKind};
pub use interface::resource;
pub use interface::specialization::{
    MapEntry, SizedBy, SpecializationError, SpecializationErrorKind, SpecializationInfo,
};
pub use interface::{
    AnyBinding, Binding, EntryPoint, ImageInfo, PushConstants, ShaderVariant, StageVariable, Stages,
};
pub use spirv_inlay_reflect::{
    Access, Capability, DescriptorKind, ImageDimension, ImageFormat, Scalar, Stage,
};
pub use types::block::{Accepts, AsBytes, BytesError, Elements, Header, PushBlock, ShaderStruct};
pub use types::field::{
    AddressTarget, Array, ArrayIter, ArrayIterMut, Component, DeviceAddress, Element, F16, Pack,
    Padded, TightArray, Unaligned,
};
pub use types::field::{ColumnMajor, Matrix, MatrixStorage, RowMajor, Tight};
pub use types::layout::{ShaderLayout, VertexPacking};
