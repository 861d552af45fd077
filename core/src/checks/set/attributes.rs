//! Whether each field's attributes can apply to it, and to each other.

use super::{FieldInfo, FieldLen, MOST_DYNAMIC_OFFSETS, SetInfo};
use crate::DescriptorKind as Kind;
use crate::checks::structs::{Report, Reported};
use crate::types::const_fn::Arg::{Number, Text};

pub(super) const fn check(set: &SetInfo, report: &mut Report) -> Result<(), Reported> {
    let (mut offsets, mut updates_after_bind) = (0_usize, false);
    each!(index, own in &set.bindings => {
        let field = own.field.get();
        report.field = Some(index);
        let (message, name) = (&mut report.message, [Text(set.name()), Text(field.field)]);
        offsets = offsets.saturating_add(if field.dynamic { field.descriptor_count() as usize } else { 0 });
        updates_after_bind |= field.update_after_bind;
        if let Some((attribute, owners)) = misplaced(field, own.kind) {
            message.write("`{}::{}` has `{}`, which is only for {}", &[name[0], name[1], Text(attribute), Text(owners)]);
            message.help("remove `{}`", &[Text(attribute)]);
        } else if field.descriptor_count() == 0 {
            message.write("`{}::{}` has no length for the set's layout", &name);
            message.help("give a `Vec` `#[inlay(count = …)]`, and any array at least one element", &[]);
        } else if offsets > 0 && updates_after_bind {
            message.write("with `{}::{}` the set has both `dynamic` and `update_after_bind`, which Vulkan forbids", &name);
            message.help("move one of them to another set", &[]);
        } else if offsets > MOST_DYNAMIC_OFFSETS {
            message.write("with `{}::{}` the set has more than {} dynamic offsets", &[name[0], name[1], Number(MOST_DYNAMIC_OFFSETS)]);
            message.help("index one buffer in the shader instead", &[]);
        } else {
            continue;
        }
        return Err(Reported);
    });
    Ok(())
}

/// An attribute that a field of this kind cannot have, and the fields that can.
const fn misplaced(field: &FieldInfo, kind: Kind) -> Option<(&'static str, &'static str)> {
    let is_buffer = matches!(kind, Kind::UniformBuffer | Kind::StorageBuffer);
    let is_image = !is_buffer && !matches!(kind, Kind::Sampler | Kind::AccelerationStructure);
    let is_sampled = matches!(
        kind,
        Kind::Sampler | Kind::SampledImage | Kind::CombinedImageSampler
    );
    let rules = [
        (
            field.dynamic && (!is_buffer || field.ty.is_mutable),
            "dynamic",
            "buffers",
        ),
        (field.image.is_some() && !is_image, "image", "images"),
        (field.multisampled && !is_image, "multisampled", "images"),
        (field.sample.is_some() && !is_image, "sample", "images"),
        (
            field.format.is_some() && (!is_image || is_sampled),
            "format",
            "storage images and texel buffers",
        ),
        (
            field.filterable.is_some() && !is_sampled,
            "filterable",
            "samplers and sampled images",
        ),
        (
            field.count.is_some() && !matches!(field.ty.len, FieldLen::Vec),
            "count",
            "a `Vec`",
        ),
        (
            field.update_after_bind && matches!(kind, Kind::InputAttachment),
            "update_after_bind",
            "other kinds than input attachments",
        ),
    ];
    each!(rule in &rules => if rule.0 { return Some((rule.1, rule.2)); });
    None
}
