//! Image instructions. naga skips an operand that it does not know, and goes on.

use alloc::{vec, vec::Vec};

use spirv::{Dim, GlslStd450Op as F, ImageOperands as Operands, Op};

use super::{Editor, Inst, Lowering, Result, malformed};
use crate::portable::number::{Kind, Number};

struct Image {
    /// The components of a coordinate, before any layer.
    axes: u32,
    is_depth: bool,
    is_arrayed: bool,
    is_multisampled: bool,
    is_float: bool,
}

/// naga's reader panics unless the module has the type that a coordinate is cut down to.
pub(in crate::portable) fn declare_coordinates(editor: &mut Editor) {
    if editor.globals.values().any(|ty| ty.op == Op::TypeImage) {
        for (sign, len) in [(0, 2), (0, 3), (1, 2), (1, 3)] {
            let scalar = editor.intern(Op::TypeInt, 0, &[32, sign]);
            editor.intern(Op::TypeVector, 0, &[scalar, len]);
        }
    }
}

impl Lowering<'_> {
    pub(super) fn image(&mut self, inst: &mut Inst) -> Result<Option<u32>> {
        use Op::*;
        // A texture that is ever compared with is a depth image, whatever type a sampled image names.
        if matches!(inst.op, SampledImage | Image) {
            self.types.insert(inst.id, self.type_of(inst.arg(0))?);
        }
        let is_element = match inst.op {
            AccessChain => (self.editor.get(inst.arg(0)))
                .is_ok_and(|base| base.is_variable_in(&[spirv::StorageClass::UniformConstant])),
            Load | CopyObject | Image => self.elements.contains(&inst.arg(0)),
            // naga makes an image a depth image, and a sampler a comparing one, when it sees a
            // comparison. For an array of them, that panics.
            SampledImage => {
                self.elements.contains(&inst.arg(1))
                    || (self.elements.contains(&inst.arg(0))
                        && !self.image_of(inst.arg(0))?.is_depth)
            }
            ImageQuerySize | ImageQuerySizeLod => return self.size(inst),
            ImageFetch | ImageRead => {
                self.fetch(inst)?;
                return self.widen_depth(inst);
            }
            op if (ImageSampleImplicitLod..=ImageDrefGather).contains(&op) => {
                self.sample(inst)?;
                return self.widen_depth(inst);
            }
            _ => false,
        };
        self.elements.extend(is_element.then_some(inst.id));
        Ok(None)
    }

    fn image_of(&self, value: u32) -> Result<Image> {
        let ty = self.editor.get(self.type_of(value)?)?;
        Ok(Image {
            axes: match Dim::from_u32(ty.arg(1)) {
                Some(Dim::Dim1D | Dim::DimBuffer) => 1,
                Some(Dim::Dim3D | Dim::DimCube) => 3,
                _ => 2,
            },
            is_depth: ty.arg(2) == 1,
            is_arrayed: ty.arg(3) == 1,
            is_multisampled: ty.arg(4) == 1,
            is_float: self.editor.number(ty.arg(0))?.kind == Kind::Float,
        })
    }

    /// Adds the offset to the coordinate.
    fn fetch(&mut self, inst: &mut Inst) -> Result<()> {
        let (operands, offsets) = (operands(inst, 2), Operands::CONST_OFFSET | Operands::OFFSET);
        let at = 3 + usize::from(operands.contains(Operands::LOD));
        if !operands.intersects(offsets) || at >= inst.args.len() {
            return Ok(());
        }
        let (coordinate, mut offset) = (inst.args[1], inst.args.remove(at));
        let (wanted, given) = (self.number_of(coordinate)?, self.number_of(offset)?);
        if given.len < wanted.len {
            let scalar = self.editor.number_type(Number { len: 1, ..given });
            let mut parts = vec![
                self.editor.intern(Op::ConstantNull, scalar, &[]);
                (wanted.len - given.len) as usize
            ];
            parts.insert(0, offset);
            let ty = self.editor.number_type(wanted.with(given.kind));
            offset = self.vector(ty, &parts)?;
        }
        inst.args[1] = self.apply(Op::IAdd, &[coordinate, offset])?;
        inst.args[2] = (operands - offsets).bits();
        Ok(())
    }

    fn sample(&mut self, inst: &mut Inst) -> Result<()> {
        use Op::*;
        let is_gather = matches!(inst.op, ImageGather | ImageDrefGather);
        let compares = matches!(
            inst.op,
            ImageSampleDrefImplicitLod
                | ImageSampleDrefExplicitLod
                | ImageSampleProjDrefImplicitLod
                | ImageSampleProjDrefExplicitLod
                | ImageDrefGather
        );
        let mask = if compares || is_gather { 3 } else { 2 };
        let (image, operands) = (self.image_of(inst.arg(0))?, operands(inst, mask));
        let is_zero = |at: usize| self.is_zero(inst.arg(mask + at));
        let has = |wanted: Operands| operands.intersects(wanted);
        let is_at_level_0 = match has(Operands::GRAD) {
            true => is_zero(1) && is_zero(2),
            false => !has(Operands::LOD) || is_zero(1),
        };
        let faults = [
            (
                compares && self.elements.contains(&inst.arg(0)),
                "ShadowArray",
            ),
            (compares && !is_at_level_0, "ShadowLod"),
            (compares && has(Operands::BIAS), "ShadowBias"),
            (!is_gather && !image.is_float, "IntegerSample"),
            (
                is_gather && has(Operands::BIAS | Operands::LOD),
                "ImageGather",
            ),
            (
                has(Operands::CONST_OFFSETS | Operands::OFFSETS),
                "ConstOffsets",
            ),
            (has(Operands::OFFSET), "ImageGatherExtended"),
            (has(Operands::MIN_LOD), "MinLod"),
        ];
        if let Some((_, name)) = faults.iter().find(|(is_so, _)| *is_so) {
            return Err(self.editor.unsupported(name));
        }
        if let (true, Some(&coordinate)) = (image.is_arrayed, inst.args.get(1)) {
            let layer = self.part(coordinate, image.axes)?;
            let args = [self.nearest_index(layer)?, coordinate, image.axes];
            inst.args[1] = self.emit(CompositeInsert, self.type_of(coordinate)?, &args);
        }
        // WGSL numbers the levels of a depth image with integers.
        if image.is_depth && !compares && has(Operands::LOD) && inst.args.len() > mask + 1 {
            inst.args[mask + 1] = self.nearest_index(inst.args[mask + 1])?;
        }
        Ok(())
    }

    /// Vulkan takes the nearest layer or level, and naga truncates. Metal would wrap a negative one.
    fn nearest_index(&mut self, index: u32) -> Result<u32> {
        let (ty, zero) = (self.type_of(index)?, self.zero(index)?);
        let rounded = self.call(F::RoundEven, ty, &[index]);
        Ok(self.call(F::FMax, ty, &[rounded, zero]))
    }

    /// A texel of a depth image is `(depth, 0, 0, 1)`. naga repeats the depth.
    fn widen_depth(&mut self, inst: &Inst) -> Result<Option<u32>> {
        let is_gather = matches!(inst.op, Op::ImageGather | Op::ImageDrefGather);
        if is_gather
            || !self.image_of(inst.arg(0))?.is_depth
            || self.editor.number(inst.ty)?.len != 4
        {
            return Ok(None);
        }
        let texel = self.emit(inst.op, inst.ty, &inst.args);
        let depth = self.part(texel, 0)?;
        let (zero, one) = (self.zero(depth)?, self.splat(depth, 1_f32.to_bits())?);
        self.vector(inst.ty, &[depth, zero, zero, one]).map(Some)
    }

    /// Whether it is a constant of floats that are all zero.
    fn is_zero(&self, value: u32) -> bool {
        let is_zero = |id: &u32| self.editor.value_of(*id).is_some_and(|bits| bits << 1 == 0);
        match self.editor.get(value) {
            Ok(vector) if vector.op == Op::ConstantComposite => vector.args.iter().all(is_zero),
            _ => is_zero(&value),
        }
    }

    /// naga's size has no layers. They come from a marker.
    fn size(&mut self, inst: &Inst) -> Result<Option<u32>> {
        let (image, number) = (self.image_of(inst.arg(0))?, self.editor.number(inst.ty)?);
        if !image.is_arrayed {
            return Ok(None);
        }
        let len = Some(number.len - 1)
            .filter(|len| *len > 0)
            .ok_or_else(malformed)?;
        let types =
            Vec::from_iter([len, 1].map(|len| self.editor.number_type(Number { len, ..number })));
        let marker = match image.is_multisampled {
            true => Op::ImageQueryLevels,
            false => Op::ImageQuerySamples,
        };
        let parts = [
            self.emit(inst.op, types[0], &inst.args),
            self.emit(marker, types[1], &[inst.arg(0)]),
        ];
        Ok(Some(self.emit(Op::CompositeConstruct, inst.ty, &parts)))
    }
}

fn operands(inst: &Inst, mask: usize) -> Operands {
    Operands::from_bits_truncate(inst.arg(mask))
}
