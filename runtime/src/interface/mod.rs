//! What a shader asks of its pipeline: entry points, bindings, push constants, inputs and outputs.

mod binding;
mod entry;
mod module;
mod push;
pub mod resource;
pub(crate) mod specialization;
mod stages;
mod variable;

pub use binding::{AnyBinding, Binding, BindingInfo, ImageInfo};
pub use entry::{EntryInfo, EntryPoint};
pub use module::{ModuleInfo, words};
pub use push::{PushConstants, PushInfo};
pub use stages::Stages;
pub use variable::{StageVariable, VariableInfo};

pub(crate) use entry::group_counts;
