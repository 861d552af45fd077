//! The checked conversion between the targets of device addresses.

use super::{MemberPath, Report, Reported, cover_block, types};
use crate::types::const_fn::Arg::{Number, Rust, Text};
use crate::types::const_fn::Path;
use crate::types::layout::{Member, StructLayout, TypeLayout};
use crate::{DeviceAddress, ShaderLayout};

impl<T: ShaderLayout> DeviceAddress<T> {
    /// The same address, with a target that agrees with `T`: it has the same members at the same
    /// offsets, or is a block that is only a runtime array of such elements.
    ///
    /// ```
    /// use spirv_inlay::{DeviceAddress, pack};
    ///
    /// mod move_all {
    ///     spirv_inlay::shader! { stage: "compute", vulkan_version: "1.2", src: "
    ///         #version 460
    ///         #extension GL_EXT_buffer_reference : require
    ///         struct Body { vec3 position; float mass; };
    ///         layout(buffer_reference) buffer Bodies { Body items[]; };
    ///         layout(push_constant) uniform Push { Bodies bodies; };
    ///         void main() { bodies.items[0].mass = 1; }
    ///     " }
    /// }
    ///
    /// let first = DeviceAddress::<move_all::Body>::new(0x1000);
    /// let push = move_all::Push { bodies: first.add(2).convert() };
    /// assert_eq!(push.bodies.element(1).get(), 0x1030);
    /// ```
    ///
    /// Targets that disagree are an error in `cargo build`. `cargo check` evaluates only free
    /// constants, so to see it there, add `const _: DeviceAddress<U> = DeviceAddress::<T>::NULL.convert();`.
    #[inline]
    #[must_use]
    pub const fn convert<U: ShaderLayout>(self) -> DeviceAddress<U> {
        const {
            let mut report = Report::new();
            if compare(
                &mut report,
                (T::MEANING, size_of::<T>()),
                (U::MEANING, size_of::<U>()),
            )
            .is_err()
            {
                report.message.help(
                    "make the two agree, or use `cast` to reinterpret the bytes",
                    &[],
                );
                report.fail();
            }
        }
        self.cast()
    }
}

/// Each side is a layout and its size.
const fn compare(
    report: &mut Report,
    (from, size): (TypeLayout, usize),
    (to, wanted): (TypeLayout, usize),
) -> Result<(), Reported> {
    let source = match to {
        TypeLayout::Struct(to) if !to.source.is_empty() => Text(to.source),
        _ => Text("the new target"),
    };
    let (to, wanted) = match to {
        TypeLayout::Struct(StructLayout {
            members:
                [
                    Member {
                        offset: 0,
                        layout: TypeLayout::Tail(element, stride),
                        ..
                    },
                ],
            ..
        }) if from.tail_stride().is_none() => (**element, *stride),
        _ => (to, wanted),
    };
    if let (TypeLayout::Struct(_), TypeLayout::Struct(block)) = (from, to) {
        attempt!(cover_block(report, from, block, source));
    } else {
        let place = MemberPath {
            rust: Path::root("the target"),
            shader: Path::root(""),
            ty: "the target",
            source,
            offset: 0,
            is_partial: true,
        };
        attempt!(types::compare(report, from, to, &place));
    }
    // Either side may step the address, so their strides must be equal.
    if size != wanted {
        report.message.write(
            "`{}` is {} bytes long, but `{}` in {} is {}",
            &[Rust(from), Number(size), Rust(to), source, Number(wanted)],
        );
        return Err(Reported);
    }
    Ok(())
}
