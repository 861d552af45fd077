//! Whether a field's type and attributes fit one declaration of its binding.

use super::{FieldBinding, FieldInfo, FieldLen};
use crate::checks::link::share_a_descriptor;
use crate::checks::structs::{Report, Reported, cover_block};
use crate::interface::{BindingInfo, EntryInfo, numeric_type};
use crate::types::const_fn::Arg::{self, Number, Rust, Text};
use crate::types::const_fn::{Message, is_suffix, same_text};
use crate::types::layout::TypeLayout;
use crate::{
    AnyBinding, DescriptorKind, EntryPoint, ImageDimension, ImageFormat, ImageInfo, Scalar,
};
use spirv_inlay_reflect::Length;

/// What the usual field says of its binding: one descriptor, and no attribute about an image.
#[derive(Clone, Copy, Debug)]
pub(super) enum Plain {
    No,
    /// A buffer, with the `fingerprint` and the `targets` of its block.
    Block(u64, u64),
    Handle,
}

impl Plain {
    pub(super) const fn of(field: &FieldInfo) -> Self {
        let (FieldLen::One, None, false, None, None) = (
            field.ty.len,
            field.image,
            field.multisampled,
            field.sample,
            field.format,
        ) else {
            return Self::No;
        };
        match field.ty.block {
            None => Self::Handle,
            Some(whole @ TypeLayout::Struct(block))
                if !field.ty.is_sized || whole.tail_stride().is_none() =>
            {
                Self::Block(block.fingerprint, block.targets)
            }
            Some(_) => Self::No,
        }
    }
}

/// Accepts the usual field in a few comparisons. [`check_field`] judges all others.
pub(super) const fn is_plain_fit(own: &FieldBinding, info: &BindingInfo) -> bool {
    same!(own.kind, info.kind)
        && info.array.is_none()
        && match (own.plain, &info.block, &info.image) {
            (Plain::Block(members, targets), Some(TypeLayout::Struct(block)), _) => {
                members == block.fingerprint && targets == block.targets
            }
            (Plain::Handle, None, None) => true,
            (Plain::Handle, None, Some(image)) => image.is_plain(),
            _ => false,
        }
}

/// A field, and a declaration that it is compared with.
struct Sides<'a> {
    holder: &'a str,
    field: &'a FieldInfo,
    binding: &'a BindingInfo,
    entry: &'a EntryInfo,
}

impl Sides<'_> {
    /// Writes "`Frame::sky` `ours`".
    const fn ours(&self, message: &mut Message, ours: &str, args: &[Arg<'_>]) {
        message.write("`{}::{}` ", &[Text(self.holder), Text(self.field.field)]);
        message.write(ours, args);
    }

    /// Writes ", but `sky` in mesh.frag `theirs`".
    const fn theirs(&self, message: &mut Message, theirs: &str, args: &[Arg<'_>]) {
        message.write(
            ", but `{}` in {} ",
            &[Text(self.binding.name), self.entry.label()],
        );
        message.write(theirs, args);
    }
}

pub(super) const fn check_field(
    holder: &str,
    first: &FieldBinding,
    entry: &EntryPoint<'_>,
    binding: &AnyBinding<'_>,
    report: &mut Report,
) -> Result<(), Reported> {
    let field = first.field.get();
    let sides = Sides {
        holder,
        field,
        binding: binding.info,
        entry: entry.info,
    };
    let (message, kind) = (&mut report.message, binding.info.kind);
    let is_part = matches!(first.kind, DescriptorKind::CombinedImageSampler)
        && share_a_descriptor(first.kind, kind);
    if !field.ty.can_be(if is_part { first.kind } else { kind }) {
        sides.ours(message, "is a `{}`", &[Text(field.spelled)]);
        sides.theirs(message, "is of the kind {}", &[Text(kind.name())]);
        message.help("use {}", &[Text(types_for(kind))]);
        return Err(Reported);
    }
    if !is_part && !same!(kind, first.kind) && !field.ty.is_mutable {
        sides.ours(
            message,
            "is of the kind {} in {}",
            &[Text(first.kind.name()), first.entry.get().label()],
        );
        sides.theirs(message, "is of the kind {}", &[Text(kind.name())]);
        message.help("declare it once, in a file that both include", &[]);
        return Err(Reported);
    }
    // glslang sizes `textures[]` by the code that indexes it, so an unused length says nothing.
    if binding.is_referenced
        && !matches!((field.ty.len, &binding.info.array), (FieldLen::One, None))
    {
        attempt!(check_len(
            &sides,
            binding.specialized(&entry.values()).count(),
            message
        ));
    }
    let result = match (binding.info.block, &binding.info.image) {
        (Some(TypeLayout::Struct(block)), _) => match field.ty.block {
            Some(TypeLayout::Struct(ours))
                if field.aliased && !same_text(ours.name, block.name) =>
            {
                Ok(())
            }
            Some(TypeLayout::Tail(..)) | None if field.aliased => Ok(()),
            _ => check_block(&sides, report),
        },
        (_, Some(image)) if !field.aliased => check_image(&sides, image, message),
        _ => Ok(()),
    };
    if let Err(Reported) = result
        && !field.aliased
        && binding.is_array()
        && first.info.get().hash.exact != binding.info.hash.exact
    {
        report.message.help(
            "if the array is seen as several types on purpose, add `#[inlay(aliased)]`",
            &[],
        );
    }
    result
}

const fn types_for(kind: DescriptorKind) -> &'static str {
    use DescriptorKind as Kind;
    match kind {
        Kind::UniformBuffer | Kind::StorageBuffer => {
            "`BufferRange` on ash, `BlockBuffer` on wgpu, or `Subbuffer` on vulkano"
        }
        Kind::Sampler => "the graphics crate's `Sampler`",
        Kind::CombinedImageSampler => {
            "`CombinedImageSampler` on ash, or a tuple of a view and a sampler on wgpu and vulkano"
        }
        Kind::SampledImage => "`SampledImage` on ash, or a view alone on wgpu and vulkano",
        Kind::StorageImage => "`StorageImage` on ash, or a view alone on wgpu and vulkano",
        Kind::InputAttachment => "`InputAttachment` on ash, or a view alone on vulkano",
        Kind::UniformTexelBuffer | Kind::StorageTexelBuffer => "the graphics crate's `BufferView`",
        Kind::AccelerationStructure => "the graphics crate's acceleration structure",
        _ => "the adapter's `Layout` for this set: no field type has that kind",
    }
}

/// `count` is `None` for a runtime array.
const fn check_len(
    sides: &Sides<'_>,
    count: Option<u32>,
    message: &mut Message,
) -> Result<(), Reported> {
    let given = sides.field.descriptor_count();
    let fits = match (sides.field.ty.len, sides.binding.array, count) {
        (FieldLen::One, array, _) => array.is_none(),
        (_, None, _) => false,
        (FieldLen::Array(_), Some(Length::Fixed(len)), _) => given == len,
        // A `Vec` without a `count` has an error of its own.
        (_, _, Some(len)) => given >= len || given == 0,
        _ => true,
    };
    if fits {
        return Ok(());
    }
    match sides.field.ty.len {
        FieldLen::One => sides.ours(message, "is one descriptor", &[]),
        _ => sides.ours(message, "is an array of {}", &[Number(given as usize)]),
    }
    match (sides.binding.array, count) {
        (None, _) => {
            sides.theirs(message, "is one descriptor", &[]);
            message.help("give the field the type of one element", &[]);
        }
        (_, Some(len)) => {
            sides.theirs(message, "is an array of {}", &[Number(len as usize)]);
            let is_vec = matches!(sides.field.ty.len, FieldLen::Vec);
            message.help(
                if is_vec {
                    "write `count = {}`"
                } else {
                    "make the field an array of {}"
                },
                &[Number(len as usize)],
            );
        }
        _ => {
            sides.theirs(message, "is an array whose length the host chooses", &[]);
            message.help(
                "make the field an array, or a `Vec` with `#[inlay(count = …)]`",
                &[],
            );
        }
    }
    Err(Reported)
}

const fn check_block(sides: &Sides<'_>, report: &mut Report) -> Result<(), Reported> {
    let Some(whole @ TypeLayout::Struct(block)) = sides.binding.block else {
        return Ok(());
    };
    let Some(ours) = sides.field.ty.block else {
        sides.ours(&mut report.message, "is an untyped buffer", &[]);
        sides.theirs(
            &mut report.message,
            "is the block `{}`",
            &[Text(block.name)],
        );
        report.message.help(
            "type the buffer by that block, or add `#[inlay(aliased)]`",
            &[],
        );
        return Err(Reported);
    };
    let is_same = matches!(ours, TypeLayout::Struct(ours) if ours.is_same_as(block));
    if !is_same && cover_block(report, ours, block, sides.entry.label()).is_err() {
        report.message.clear();
        sides.ours(
            &mut report.message,
            "does not hold the block of `{}`: ",
            &[Text(sides.binding.name)],
        );
        _ = cover_block(report, ours, block, sides.entry.label());
        match (ours, block.members) {
            (TypeLayout::Tail(..), [only]) if matches!(only.layout, TypeLayout::Tail(..)) => {
                report.message.help("type the buffer by `{}`, with the element that this shader declares", &[Rust(only.layout)]);
            }
            _ => report.message.help(
                "type the buffer by that shader's `{}`; if shaders share it, declare it alike in all",
                &[Text(block.name)],
            ),
        }
        return Err(Reported);
    }
    if sides.field.ty.is_sized && ours.tail_stride().is_some() && whole.tail_stride().is_some() {
        sides.ours(&mut report.message, "has room only for the header", &[]);
        sides.theirs(&mut report.message, "ends in a runtime array", &[]);
        report.message.help("use a `HeaderBuffer`", &[]);
        return Err(Reported);
    }
    Ok(())
}

const fn check_image(
    sides: &Sides<'_>,
    theirs: &ImageInfo,
    message: &mut Message,
) -> Result<(), Reported> {
    let (field, declared) = (sides.field, theirs.format());
    if !matches!(declared, ImageFormat::Unknown)
        && !matches!(field.format, Some(format) if same!(format, declared))
    {
        match field.format {
            Some(format) => sides.ours(message, "has the format `{}`", &[Text(format.name())]),
            None => sides.ours(message, "has no format", &[]),
        }
        sides.theirs(message, "has the format `{}`", &[Text(declared.name())]);
        message.help(
            "give it an image of that format, and `#[inlay(format = {})]`",
            &[Text(declared.rust_path())],
        );
        return Err(Reported);
    }
    // The kind already says that it is a texel buffer or an input attachment.
    let (dimension, arrayed) = match (theirs.dimension(), field.image) {
        (_, Some(given)) => given,
        (
            implied @ (ImageDimension::Buffer
            | ImageDimension::SubpassData
            | ImageDimension::Rect
            | ImageDimension::Other),
            _,
        ) => (implied, false),
        _ => (ImageDimension::D2, false),
    };
    let scalar = match (field.sample, field.format) {
        (Some(scalar), _) => scalar,
        (_, Some(format)) if is_suffix("ui", format.name()) => Scalar::U32,
        (_, Some(format)) if is_suffix("i", format.name()) => Scalar::I32,
        _ => Scalar::F32,
    };
    let ours = ImageInfo::new(
        dimension,
        declared,
        scalar,
        [arrayed, field.multisampled, false],
    );
    if ours.has_view_type_of(theirs) {
        return Ok(());
    }
    sides.ours(message, "is ", &[]);
    ours.describe(message);
    sides.theirs(message, "is ", &[]);
    theirs.describe(message);
    message.help("give it such an image, and ", &[]);
    write_attribute_for(&ours, theirs, message);
    Err(Reported)
}

const fn write_attribute_for(ours: &ImageInfo, theirs: &ImageInfo, message: &mut Message) {
    let scalar = numeric_type(theirs.sampled_type());
    let is_same_shape =
        same!(ours.dimension(), theirs.dimension()) && ours.is_arrayed() == theirs.is_arrayed();
    if ours.is_multisampled() && !theirs.is_multisampled() {
        if is_same_shape && same!(ours.sampled_type(), scalar) {
            return message.write("remove `multisampled`", &[]);
        }
        message.write("replace `multisampled` with ", &[]);
    }
    let mut separator = "`#[inlay(";
    if !is_same_shape {
        let dimension = match theirs.dimension() {
            ImageDimension::D1 => "1d",
            ImageDimension::D2 => "2d",
            ImageDimension::D3 => "3d",
            ImageDimension::Cube => "cube",
            _ => return message.write("remove `image`", &[]),
        };
        let array = if theirs.is_arrayed() { "_array" } else { "" };
        message.write(
            "{}image = \"{}{}\"",
            &[Text(separator), Text(dimension), Text(array)],
        );
        separator = ", ";
    }
    if theirs.is_multisampled() && !ours.is_multisampled() {
        message.write("{}multisampled", &[Text(separator)]);
        separator = ", ";
    }
    if !same!(ours.sampled_type(), scalar) {
        message.write("{}sample = \"{}\"", &[Text(separator), Text(scalar.name())]);
    }
    message.write(")]`", &[]);
}
