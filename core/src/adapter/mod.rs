//! What an adapter is built on: a shader's needs, in no graphics crate's terms.
//!
//! The adapters for ash, wgpu and vulkano use nothing but this module and the rest of the public
//! API. So an engine can write one for its own graphics layer, and read ash's as an example.
//!
//! | Step | Use |
//! |---|---|
//! | Make your buffers and textures fields of a set | [`set_fields!`] |
//! | Create a set's layout | [`SetLayout::of`]; for all sets, [`Pipeline::set_layouts`](crate::Pipeline::set_layouts) |
//! | Create a set | [`typed_set!`], [`contents`] |
//! | Create a module | [`EntryPoint::vulkan_words`](crate::EntryPoint::vulkan_words), or [`wgsl`](crate::EntryPoint::wgsl) |
//! | Check a pipeline's kind and formats | [`Pipeline::require`](crate::Pipeline::require), [`check_attachments`](crate::Pipeline::check_attachments) |
//! | Bind, push and dispatch | [`SetBinder`], [`push_all`], [`group_counts`] |
//! | Write one element of a heap; find a vertex buffer's slot, or a member | [`element`], [`VertexSlots`], [`member_offset`] |
//! | Build layouts without a `Pipeline` | [`ProgramLayout`] |
//! | Choose a Vulkan device | [`Needs`] |

mod binder;
mod buffers;
mod convert;
mod formats;
mod needs;
mod pipeline;
mod program_layout;
mod pushes;
mod set;
mod set_layout;
mod shader;
mod wgsl;

pub use crate::checks::pipeline::PipelineKind;
pub use crate::checks::set::{Adapter, BufferContents, Field, FieldType, SetField, SetOf};
#[doc(inline)]
pub use crate::{
    __refuse as refuse, __set_fields as set_fields, __typed_set as typed_set,
    __vulkan_format as vulkan_format, __vulkan_image_format as vulkan_image_format,
};
pub use binder::{SetBinder, SetRefs};
pub use buffers::{VertexSlots, member_offset};
pub use convert::{Convert, VertexStage};
pub use needs::{DEVICE_SCOPE, Needs, SHARED_SCALAR_LAYOUT};
pub use pipeline::group_counts;
pub use program_layout::ProgramLayout;
pub use pushes::{padded_push_end, push_all, pushed_range};
pub use set::{BoundSet, Contents, Descriptor, contents, element};
pub use set_layout::{BindingLayout, SetLayout};
/// The SPIR-V reader, at the version that this crate's types come from.
pub use spirv_inlay_reflect as reflect;
