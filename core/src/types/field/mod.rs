//! The types of generated fields, for layouts that no built-in Rust type has.

mod address;
mod array;
mod element;
mod f16;
mod iter;
mod matrix;
mod pack;
mod padded;
#[cfg(feature = "serde")]
pub(crate) mod serde;
mod unaligned;

pub use address::{AddressTarget, DeviceAddress};
pub use array::{Array, TightArray};
pub use element::{Component, Element};
pub use f16::F16;
pub use iter::{ArrayIter, ArrayIterMut};
pub use matrix::{ColumnMajor, Columns, Matrix, MatrixStorage, RowMajor, Tight, matrix};
pub use pack::Pack;
pub use padded::Padded;
pub use unaligned::Unaligned;
