//! Values as the Rust expressions that rebuild them in the user's crate.

use std::ops::Range;

use spirv_inlay_reflect::{Access, DescriptorKind, ImageDimension, ImageFormat};
use spirv_inlay_reflect::{Length, Node, Operation, PayloadKind, Sampling, Scalar, Stage};

use super::code::commas;

pub(super) trait ToRust {
    fn to_rust(&self) -> String;
}

/// `Type: |value| expression;`
macro_rules! to_rust {
    ($($($ty:ty)|+: |$value:ident| $text:expr;)*) => {$($(
        impl ToRust for $ty {
            fn to_rust(&self) -> String {
                let $value = self;
                $text
            }
        }
    )+)*};
}

to_rust! {
    bool | u32 | u64: |value| value.to_string();
    // The standard library quotes and escapes a string as a Rust literal.
    str | String: |text| format!("{text:?}");
    Range<u64>: |range| format!("{}..{}", range.start, range.end);
    Access | DescriptorKind | ImageDimension | ImageFormat | Operation | PayloadKind | Sampling | Scalar | Stage:
        |value| format!("__inlay::{}", value.rust_path());
    Length: |length| match length {
        Length::Fixed(len) => format!("__inlay::Length::Fixed({len})"),
        Length::Specialized { node, default } => format!("__inlay::Length::Specialized {{ node: {node}, default: {default} }}"),
        Length::Runtime => "__inlay::Length::Runtime".to_owned(),
    };
    Node: |node| match node {
        Node::Constant(bits) => format!("__inlay::Node::Constant({bits})"),
        Node::Undefined => "__inlay::Node::Undefined".to_owned(),
        Node::Input { constant, default } => format!("__inlay::Node::Input {{ constant: {constant}, default: {default} }}"),
        Node::Operation { op, result, operand, args } => format!(
            "__inlay::Node::Operation {{ op: {}, result: {}, operand: {}, args: {} }}",
            op.to_rust(), result.to_rust(), operand.to_rust(), args.to_rust()
        ),
        _ => "::core::compile_error!(\"spirv-inlay cannot print this size: please report this\")".to_owned(),
    };
}

impl<T: ToRust> ToRust for [T] {
    fn to_rust(&self) -> String {
        format!("[{}]", commas(self.iter().map(T::to_rust)))
    }
}

impl<T: ToRust> ToRust for Option<T> {
    fn to_rust(&self) -> String {
        (self.as_ref()).map_or_else(
            || "__inlay::None".to_owned(),
            |value| format!("__inlay::Some({})", value.to_rust()),
        )
    }
}

impl<A: ToRust, B: ToRust> ToRust for (A, B) {
    fn to_rust(&self) -> String {
        format!("({}, {})", self.0.to_rust(), self.1.to_rust())
    }
}

impl<T: ToRust + ?Sized> ToRust for &T {
    fn to_rust(&self) -> String {
        T::to_rust(self)
    }
}
