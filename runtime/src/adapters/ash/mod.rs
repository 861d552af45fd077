//! Create infos for ash 0.38. You keep creating and destroying every object.
//!
//! | For | Use |
//! |---|---|
//! | the device's features and extensions | [`Requirements`] |
//! | a shader module, and its stage with the specialization | [`ShaderStage`] |
//! | set layouts, pools, descriptor writes, push constants | [`Layout`], [`BufferRange`] |
//! | vertex input | [`VertexState`] |
//!
//! ```
//! # use ash_0_38 as ash;
//! use ash::vk;
//! use spirv_inlay::ash_0_38::{Layout, ShaderStage};
//!
//! mod fill {
//!     spirv_inlay::shader! { stage: "compute", src: "
//!         #version 450
//!         layout(binding = 3) buffer Values { uint values[]; };
//!         layout(push_constant) uniform Push { uint value; };
//!         void main() { values[gl_GlobalInvocationID.x] = value; }
//!     " }
//! }
//!
//! let stage = ShaderStage::new(fill::entry::MAIN);
//! assert_eq!(stage.module_info().code_size, size_of_val(fill::WORDS));
//!
//! let layout = Layout::new(&fill::entry::MAIN);
//! let values = layout.set_bindings(0)?[0];
//! assert_eq!((values.binding, values.descriptor_type), (3, vk::DescriptorType::STORAGE_BUFFER));
//! assert_eq!(layout.push_constant_ranges()[0].size, 4);
//! # Ok::<(), spirv_inlay::ash_0_38::Error>(())
//! ```

mod buffer;
mod layout;
mod requirements;
mod stage;
mod vertex;
mod writes;

pub use crate::adapters::error::{Error, ErrorKind};
pub use buffer::BufferRange;
pub use layout::Layout;
pub use requirements::Requirements;
pub use stage::ShaderStage;
pub use vertex::VertexState;
