//! The variables that the application supplies: descriptors, push constants and shader records.

use alloc::{format, string::ToString, vec::Vec};

use spirv::StorageClass;

use super::layout::TypeTableBuilder;
use crate::binary::{Id, Instruction};
use crate::context::{Context, Decorations, Kind, Ty};
use crate::error::Result;
use crate::spec::invalid_size;
use crate::{
    Access, BlockVariable, DescriptorKind, Image, ImageDimension, ImageFormat, Resource,
    ResourceCount, Scalar,
};

/// The `Sampled` operand of an image type that is read and written without a sampler.
const STORAGE_IMAGE: u32 = 2;

#[derive(Default)]
pub(super) struct Globals {
    pub resources: Vec<(Id, Resource)>,
    pub push_blocks: Vec<(Id, BlockVariable)>,
    pub shader_records: Vec<(Id, BlockVariable)>,
}

impl Globals {
    pub fn find<'a>(cx: &Context<'a>, builder: &mut TypeTableBuilder<'_, '_, 'a>) -> Result<Self> {
        let mut globals = Self::default();
        for &variable in &cx.module.outline.variables {
            let id = variable.defined_id()?;
            let blocks = match StorageClass::from_u32(variable.literal(0)?) {
                Some(StorageClass::PushConstant) => &mut globals.push_blocks,
                Some(StorageClass::ShaderRecordBufferKHR) => &mut globals.shader_records,
                Some(StorageClass::Input | StorageClass::Output | StorageClass::Private) => {
                    continue;
                }
                class => {
                    let found = resource(cx, builder, variable, class)?;
                    globals
                        .resources
                        .extend(found.map(|resource| (id, resource)));
                    continue;
                }
            };
            if let Some(block) = cx.data_type(variable)? {
                let name = cx.name(&cx.decorations(id)?)?;
                let ty = builder.block(block, false, name.as_deref())?;
                blocks.push((id, BlockVariable { name, ty }));
            }
        }
        globals
            .resources
            .sort_by_key(|(_, it)| (it.set, it.binding));
        Ok(globals)
    }
}

fn resource<'a>(
    cx: &Context<'a>,
    builder: &mut TypeTableBuilder<'_, '_, 'a>,
    variable: Instruction<'a>,
    class: Option<StorageClass>,
) -> Result<Option<Resource>> {
    let id = variable.defined_id()?;
    let decorations = cx.decorations(id)?;
    // Descriptor heaps are built-ins.
    if decorations.built_in {
        return Ok(None);
    }
    let (arrays, ty) = match cx.data_type(variable)? {
        Some(ty) => cx.peel_arrays(ty).map(|(arrays, ty)| (arrays, Some(ty)))?,
        None => (Vec::new(), None),
    };
    let (kind, image) = match (class, ty) {
        (Some(StorageClass::StorageBuffer), _) => (DescriptorKind::StorageBuffer, None),
        (Some(StorageClass::Uniform), Some(ty)) if cx.decorations(ty.id)?.buffer_block => {
            (DescriptorKind::StorageBuffer, None)
        }
        (Some(StorageClass::Uniform), _) => (DescriptorKind::UniformBuffer, None),
        (Some(StorageClass::UniformConstant | StorageClass::TileAttachmentQCOM), Some(ty)) => {
            opaque(cx, ty)?
        }
        _ => (DescriptorKind::Other, None),
    };
    if kind == DescriptorKind::Other && decorations.binding.is_none() {
        return Ok(None);
    }

    let name = cx.name(&decorations)?;
    let is_buffer = matches!(
        kind,
        DescriptorKind::UniformBuffer | DescriptorKind::StorageBuffer
    );
    let block_type = ty.filter(|_| is_buffer);
    let is_uniform = kind == DescriptorKind::UniformBuffer;
    let block = block_type
        .map(|ty| builder.block(ty, is_uniform, name.as_deref()))
        .transpose()?;
    let count = if arrays.is_empty() {
        ResourceCount::One
    } else {
        let length = builder.sizes.total_length(&arrays, &name)?;
        ResourceCount::Array(length.map_err(|problem| {
            let name = name.clone().unwrap_or_else(|| id.to_string());
            invalid_size(format!("the length of `{name}`"), problem, variable)
        })?)
    };
    Ok(Some(Resource {
        name,
        set: decorations.set.unwrap_or(0),
        binding: decorations.binding.unwrap_or(0),
        has_binding: decorations.set.is_some() && decorations.binding.is_some(),
        kind,
        count,
        block,
        image,
        declared: declared_access(cx, kind, &decorations, block_type)?,
        input_attachment_index: decorations.input_attachment_index,
        is_comparison: false,
    }))
}

fn opaque<'a>(cx: &Context<'a>, ty: Ty<'a>) -> Result<(DescriptorKind, Option<Image>)> {
    let (image_type, has_sampler) = match ty.kind {
        Kind::Sampler => return Ok((DescriptorKind::Sampler, None)),
        Kind::AccelerationStructure => return Ok((DescriptorKind::AccelerationStructure, None)),
        Kind::SampledImage { image } => (cx.ty(ty.at, image)?, true),
        _ => (ty, false),
    };
    if !matches!(image_type.kind, Kind::Image) {
        return Ok((DescriptorKind::Other, None));
    }
    let at = image_type.at;
    let [
        sampled_type,
        dimension,
        depth,
        arrayed,
        multisampled,
        sampled,
        format,
        ..,
    ] = *at.operands()
    else {
        return Err(at.too_short());
    };
    let image = Image {
        dimension: ImageDimension::from_word(dimension),
        arrayed: arrayed != 0,
        multisampled: multisampled != 0,
        depth: depth == 1,
        // Only OpenCL leaves it void.
        sampled_type: match cx.ty(at, Id(sampled_type))?.kind {
            Kind::Scalar(scalar) => scalar,
            _ => Scalar::F32,
        },
        format: ImageFormat::from_word(format),
    };
    let kind = match (image.dimension, sampled) {
        (ImageDimension::SubpassData, _) => DescriptorKind::InputAttachment,
        (ImageDimension::Buffer, STORAGE_IMAGE) => DescriptorKind::StorageTexelBuffer,
        (ImageDimension::Buffer, _) => DescriptorKind::UniformTexelBuffer,
        _ if has_sampler => DescriptorKind::CombinedImageSampler,
        (_, STORAGE_IMAGE) => DescriptorKind::StorageImage,
        _ => DescriptorKind::SampledImage,
    };
    Ok((kind, Some(image)))
}

fn declared_access<'a>(
    cx: &Context<'a>,
    kind: DescriptorKind,
    variable: &Decorations<'a>,
    block: Option<Ty<'a>>,
) -> Result<Access> {
    if !kind.can_be_written() {
        return Ok(Access::Read);
    }
    let members = match block {
        Some(block) => cx.member_decorations(block.id, cx.constituents(block.at)?.len())?,
        None => Vec::new(),
    };
    let has = |flag: fn(&Decorations<'a>) -> bool| {
        flag(variable) || (!members.is_empty() && members.iter().all(flag))
    };
    Ok(Access::new(
        !has(|decorations| decorations.non_readable),
        !has(|decorations| decorations.non_writable),
    ))
}
