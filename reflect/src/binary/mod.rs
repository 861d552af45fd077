//! The instructions of a SPIR-V module, for questions that [`reflect`](crate::reflect) does not
//! answer.
//!
//! Nothing is copied: an [`Instruction`] borrows from the module. Opcodes and enumerants are open
//! sets, so one from a vendor or from a later version is preserved.
//!
//! ```
//! use spirv_inlay_reflect::binary::{Module, spirv::{Decoration, Op}};
//!
//! # let words = include!("../../tests/example.rs.in");
//! let module = Module::parse(&words)?;
//! let variable = module.instructions().find(|i| i.op() == Some(Op::Variable));
//! let id = variable.and_then(|i| i.result_id()).unwrap();
//! assert_eq!(module.name(id).as_deref(), Some("particles"));
//!
//! let binding = module.decorations(id).find(|d| d.kind() == Some(Decoration::Binding));
//! assert_eq!(binding.unwrap().operands(), [2]);
//! # Ok::<(), spirv_inlay_reflect::Error>(())
//! ```

mod annotations;
pub(crate) mod grammar;
mod header;
mod instruction;
mod module;
mod parse;

pub use annotations::Decoration;
pub(crate) use annotations::{NAME, split_annotation};
#[doc(hidden)]
pub use header::HEADER_WORDS;
pub(crate) use header::in_host_order;
pub use header::{Header, words_from_bytes};
pub(crate) use instruction::decode_string;
#[doc(hidden)]
pub use instruction::whole_instructions;
pub use instruction::{Id, Instruction, Instructions};
pub use module::Module;
/// The enums of the specification, in the version that this crate uses.
pub use spirv;
