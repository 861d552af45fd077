//! The results of reflection: plain data, without SPIR-V ids.

/// Declares a non-exhaustive enum whose variants have a name for messages.
macro_rules! named_enum {
    (
        $(#[$meta:meta])*
        pub enum $enum:ident { $($(#[$variant_meta:meta])* $variant:ident = $name:expr,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $enum {
            $($(#[$variant_meta])* $variant,)*
        }

        impl $enum {
            /// The name that messages use. `Display` prints the same.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// `Enum::Variant`, for generated code.
            #[doc(hidden)]
            pub const fn rust_path(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!(stringify!($enum), "::", stringify!($variant)),)*
                }
            }
        }

        impl core::fmt::Display for $enum {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

mod entry_point;
mod image;
mod interface;
mod nodes;
mod payload;
mod resource;
mod specialization;
mod types;

pub use entry_point::{EntryPoint, ResourceUse, Sampling, Stage, StageVariable, WrappedMatrix};
pub use image::{Image, ImageDimension, ImageFormat};
pub use interface::{Capability, Interface, Producer, SourceLanguage};
pub use nodes::{Fault, Node, Operation, evaluate};
#[doc(hidden)]
pub use nodes::{f16_from_f32, f16_from_f64, f16_to_f32};
pub use payload::{Payload, PayloadKind, PayloadMember};
pub use resource::{Access, BlockVariable, DescriptorKind, Resource, ResourceCount};
pub use specialization::{Size, SizeRole, SpecConstant};
pub use types::{Length, Member, Pointee, Scalar, Struct, Type, TypeIndex};
