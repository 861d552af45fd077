//! Compares the targets of device addresses.

use super::targets::{self, Targets};
use super::{Report, Reported, cover};
use crate::types::const_fn::Arg::{self, Number, Rust, Text};
use crate::types::layout::{Pointee, TypeLayout};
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
            if check_conversion(&mut report, *T::POINTEE.get(), *U::POINTEE.get()).is_err() {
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

const fn check_conversion(report: &mut Report, from: Pointee, to: Pointee) -> Result<(), Reported> {
    let source = match to.layout {
        TypeLayout::Struct(to) if !to.source.is_empty() => Text(to.source),
        _ => Text("the new target"),
    };
    let [from, mut to] = targets::unwrapped(from, to);
    // Either side may step the address.
    to.is_stepped = true;
    attempt!(compare(report, from, to, source));
    check_targets(report, from.layout, to.layout, source)
}

/// Whether each address in `ours` leads to what the one in `theirs` does. Their bytes must agree.
pub(crate) const fn check_targets(
    report: &mut Report,
    ours: TypeLayout,
    theirs: TypeLayout,
    source: Arg<'_>,
) -> Result<(), Reported> {
    match Targets::may_differ(ours, theirs) {
        true => check_each(report, ours, theirs, source),
        false => Ok(()),
    }
}

const fn check_each(
    report: &mut Report,
    whole: TypeLayout,
    block: TypeLayout,
    source: Arg<'_>,
) -> Result<(), Reported> {
    let mut targets = Targets::new(whole, block);
    while let Some([ours, theirs]) = targets.next() {
        if compare(&mut Report::new(), ours, theirs, source).is_ok() {
            continue;
        }
        let (message, mut field) = (&mut report.message, None);
        message.write("`", &[]);
        if let TypeLayout::Struct(holder) = whole {
            message.write("{}::", &[Text(holder.name)]);
            field = targets::member_at(holder, targets.first_offset());
        }
        targets.write_path(0, message);
        message.write("` points to another type than `", &[]);
        targets.write_path(1, message);
        message.write("` in {}: ", &[source]);
        _ = compare(report, ours, theirs, source);
        report.message.help(
            "give the address the shader's target, or a type that agrees with it",
            &[],
        );
        report.field = field;
        return Err(Reported);
    }
    if targets.is_whole(&mut report.message) {
        Ok(())
    } else {
        Err(Reported)
    }
}

const fn compare(
    report: &mut Report,
    ours: Pointee,
    theirs: Pointee,
    source: Arg<'_>,
) -> Result<(), Reported> {
    attempt!(cover::cover_value(
        report,
        ours.layout,
        theirs.layout,
        "the target",
        source
    ));
    if theirs.is_stepped && ours.size != theirs.size {
        let args = [
            Rust(ours.layout),
            Number(ours.size),
            Rust(theirs.layout),
            source,
            Number(theirs.size),
        ];
        report
            .message
            .write("`{}` is {} bytes long, but `{}` in {} is {}", &args);
        return Err(Reported);
    }
    Ok(())
}
