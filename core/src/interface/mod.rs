//! What a shader asks of its pipeline: entry points, bindings, push constants, inputs and outputs.

mod binding;
mod entry;
mod image;
mod module;
mod payload;
mod push;
pub mod resource;
pub(crate) mod specialization;
mod stages;
mod variable;
pub(crate) mod variants;
mod wgsl;

pub use binding::{AnyBinding, Binding, BindingInfo, NameHash};
pub use entry::{EntryInfo, EntryPoint, Reloaded, run_of};
pub use image::ImageInfo;
pub use module::{ModuleInfo, Translator, words};
pub use payload::PayloadInfo;
pub use push::{PushConstants, PushInfo};
pub use stages::Stages;
pub use variable::{StageVariable, VariableInfo};
pub use variants::{Family, ShaderVariant, VariantCode, Variants};
pub use wgsl::{OverrideInfo, WgslInfo};

pub(crate) use entry::{each_declared, group_counts};
pub(crate) use image::numeric_type;
