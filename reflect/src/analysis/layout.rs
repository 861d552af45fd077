//! Builds the table of explicitly laid out types.
//!
//! Offsets and strides are read from the module's decorations, never computed. The sizes and
//! alignments that follow from them are `footprint`'s job, and array lengths are `spec::sizes`'s.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    string::ToString,
    vec::Vec,
};

use spirv::{Op, StorageClass};

use super::footprint::Footprint;
use super::heaps;
use super::pointer_steps::{self, Steps, Stride};
use crate::binary::Id;
use crate::context::{Context, Decorations, Kind, Ty};
use crate::error::{Error, ErrorKind, Result, SizeProblem};
use crate::limits::{MAX_BLOCK_BYTES, MAX_TYPE_NESTING};
use crate::spec::Sizes;
use crate::{Length, Member, Pointee, Scalar, Struct, Type, TypeIndex};

const STEPS_PER_TYPE: usize = 64;

/// A matrix's stride and whether it is row-major. These decorate the struct member, not the matrix
/// type, so one SPIR-V type can have several layouts.
type MatrixLayout = Option<(u32, bool)>;

#[derive(Default)]
pub(super) struct TypeTable {
    pub types: Vec<Type>,
    pub heap_blocks: Vec<TypeIndex>,
    pub pointees: Vec<Pointee>,
    pub needs_scalar_layout: bool,
    pub needs_uniform_standard_layout: bool,
}

pub(super) struct TypeTableBuilder<'s, 'c, 'a> {
    cx: &'c Context<'a>,
    pub sizes: &'s mut Sizes<'c, 'a>,
    table: TypeTable,
    /// These two run parallel to `table.types`.
    footprints: Vec<Footprint>,
    sources: Vec<(Ty<'a>, MatrixLayout)>,
    positions: BTreeMap<(Id, MatrixLayout), TypeIndex>,
}

impl<'s, 'c, 'a> TypeTableBuilder<'s, 'c, 'a> {
    pub fn new(cx: &'c Context<'a>, sizes: &'s mut Sizes<'c, 'a>) -> Self {
        Self {
            cx,
            sizes,
            table: TypeTable::default(),
            footprints: Vec::new(),
            sources: Vec::new(),
            positions: BTreeMap::new(),
        }
    }

    /// Adds a block. Errors use the block's name, or else `variable`.
    pub fn block(
        &mut self,
        ty: Ty<'a>,
        is_uniform: bool,
        variable: Option<&str>,
    ) -> Result<TypeIndex> {
        if !matches!(ty.kind, Kind::Struct) {
            return Err(ty
                .at
                .malformed("the type of a buffer variable is not a struct"));
        }
        match self.lay_out(ty, None, 0) {
            Ok(index) => {
                self.note_required_features(index, is_uniform);
                Ok(index)
            }
            Err(mut error) => {
                if let Some((block, _)) = error_path(&mut error) {
                    let name = self.cx.name(&self.cx.decorations(ty.id)?)?;
                    *block = name
                        .or(variable.map(String::from))
                        .unwrap_or_else(|| ty.id.to_string());
                }
                Err(error)
            }
        }
    }

    /// Adds the types that have no variable: the pointees of device addresses, and the blocks in
    /// descriptor heaps. `cast_types` are the pointer types that code casts to.
    pub fn finish(mut self, cast_types: &BTreeSet<u32>) -> Result<TypeTable> {
        let (mut pointees, steps) = (Vec::new(), pointer_steps::find(self.cx)?);
        for &pointer in &self.cx.module.outline.types {
            if !pointer.is(Op::TypePointer)
                || pointer.literal(0)? != StorageClass::PhysicalStorageBuffer as u32
            {
                continue;
            }
            let target = self.cx.ty(pointer, pointer.id(1)?)?;
            if !matches!(target.kind, Kind::Struct) {
                continue;
            }
            let id = pointer.defined_id()?;
            let ty = if self.cx.decorations(target.id)?.is_block() {
                Some(self.block(target, false, None)?)
            } else if cast_types.contains(&id.0) {
                self.target(target)?
            } else {
                None
            };
            pointees.extend(self.pointee(id, ty, &steps)?);
        }

        for (ty, is_uniform) in heaps::blocks(self.cx)? {
            if !self.positions.contains_key(&(ty.id, None))
                && let Some(index) = self.target(ty)?
            {
                self.note_required_features(index, is_uniform);
                self.table.heap_blocks.push(index);
            }
        }

        // Pointees are added last, not along with their pointers, because they may form cycles.
        let mut next = 0;
        while let Some(&(source, _)) = self.sources.get(next) {
            if let Kind::Pointer {
                pointee: Some(id), ..
            } = source.kind
            {
                let target = self.target(self.cx.ty(source.at, id)?)?;
                let pointee = self.pointee(source.id, target, &steps)?;
                let stride =
                    pointee.map_or(self.pointer_stride(source.id)?, |pointee| pointee.stride);
                self.table.types[next] = Type::Address { target, stride };
                pointees.extend(pointee);
            }
            next += 1;
        }
        pointees.sort_unstable();
        pointees.dedup();
        self.table.pointees = pointees;
        Ok(self.table)
    }

    fn pointee(
        &self,
        pointer: Id,
        target: Option<TypeIndex>,
        steps: &BTreeMap<Id, Steps>,
    ) -> Result<Option<Pointee>> {
        let Some(ty) = target else { return Ok(None) };
        let stepped = steps
            .get(&pointer)
            .map(|steps| steps.stride(self.footprints[ty.0 as usize].extent));
        let stride = match stepped {
            Some(Stride::Known(stride)) => Some(stride),
            _ => None,
        };
        let has_unknown_stride = matches!(stepped, Some(Stride::Unknown));
        Ok(Some(Pointee {
            ty,
            stride: self.pointer_stride(pointer)?.or(stride),
            has_unknown_stride,
            alignment: steps.get(&pointer).map_or(0, |steps| steps.alignment),
        }))
    }

    fn pointer_stride(&self, pointer: Id) -> Result<Option<u32>> {
        let stride = self.cx.decorations(pointer)?.array_stride;
        Ok(stride.filter(|&stride| stride != 0))
    }

    /// Adds a type that has no variable. It may lack an explicit layout, and then gives `None`.
    fn target(&mut self, ty: Ty<'a>) -> Result<Option<TypeIndex>> {
        let before = self.sources.len();
        match self.lay_out(ty, None, 0) {
            Ok(index) => {
                self.note_required_features(index, false);
                Ok(Some(index))
            }
            Err(mut error) => {
                if error_path(&mut error).is_none() {
                    return Err(error);
                }
                for (source, matrix) in self.sources.drain(before..) {
                    self.positions.remove(&(source.id, matrix));
                }
                self.footprints.truncate(before);
                self.table.types.truncate(before);
                Ok(None)
            }
        }
    }

    fn note_required_features(&mut self, index: TypeIndex, is_uniform: bool) {
        let Footprint { base, extended, .. } = self.footprints[index.0 as usize];
        self.table.needs_scalar_layout |= !base.is_valid();
        self.table.needs_uniform_standard_layout |=
            is_uniform && base.is_valid() && !extended.is_valid();
    }

    fn lay_out(&mut self, ty: Ty<'a>, matrix: MatrixLayout, depth: usize) -> Result<TypeIndex> {
        let matrix = if let Kind::Matrix { .. } | Kind::Array { .. } = ty.kind {
            matrix
        } else {
            None
        };
        if let Some(&index) = self.positions.get(&(ty.id, matrix)) {
            return Ok(index);
        }
        if depth > MAX_TYPE_NESTING {
            return Err(Error::too_deep());
        }
        self.cx.spend(STEPS_PER_TYPE)?;
        let laid_out = self.convert(ty, matrix, depth)?;
        let footprint = Footprint::of(&laid_out, &self.footprints);
        if footprint.nesting > MAX_TYPE_NESTING {
            return Err(Error::too_deep());
        }
        if footprint.extent > MAX_BLOCK_BYTES.into() {
            let limit = MAX_BLOCK_BYTES.into();
            return Err(ErrorKind::LimitExceeded {
                what: "bytes in a block",
                limit,
            }
            .at(ty.at.word_offset()));
        }
        let index = TypeIndex(self.sources.len() as u32);
        self.table.types.push(laid_out);
        self.footprints.push(footprint);
        self.sources.push((ty, matrix));
        self.positions.insert((ty.id, matrix), index);
        Ok(index)
    }

    fn convert(&mut self, ty: Ty<'a>, matrix: MatrixLayout, depth: usize) -> Result<Type> {
        Ok(match ty.kind {
            Kind::Scalar(Scalar::Bool)
            | Kind::Vector {
                scalar: Scalar::Bool,
                ..
            } => {
                return Err(invalid(
                    ty,
                    "is a boolean, which SPIR-V gives no size in memory",
                ));
            }
            Kind::Scalar(scalar) => Type::Scalar(scalar),
            Kind::Vector { scalar, len } => Type::Vector { scalar, len },
            Kind::Matrix {
                scalar,
                columns,
                rows,
            } => match matrix {
                None => return Err(missing(ty, "MatrixStride")),
                Some((0, _)) => return Err(invalid(ty, "has a MatrixStride of 0")),
                Some((stride, row_major)) => Type::Matrix {
                    scalar,
                    columns,
                    rows,
                    stride,
                    row_major,
                },
            },
            Kind::Array { element, .. } => {
                let stride = match self.cx.decorations(ty.id)?.array_stride {
                    None => return Err(missing(ty, "ArrayStride")),
                    Some(0) => return Err(invalid(ty, "has an ArrayStride of 0")),
                    Some(stride) => stride,
                };
                let length = self.length(ty)?;
                let element = self.lay_out(self.cx.ty(ty.at, element)?, matrix, depth + 1)?;
                Type::Array {
                    element,
                    length,
                    stride,
                }
            }
            Kind::Struct => Type::Struct(self.structure(ty, depth)?),
            Kind::Pointer {
                class: Some(StorageClass::PhysicalStorageBuffer),
                ..
            } => Type::Address {
                target: None,
                stride: self.pointer_stride(ty.id)?,
            },
            _ => return Err(invalid(ty, "has a type whose size in memory is unknown")),
        })
    }

    fn length(&mut self, array: Ty<'a>) -> Result<Length> {
        let problem = match self.sizes.array_length(array)? {
            Ok(Length::Specialized { default: 0, .. }) => {
                "is an array that its constants' defaults give no length of 1 or more"
            }
            Ok(length) => return Ok(length),
            Err(SizeProblem::OutOfRange(_)) => {
                "is an array whose length is below 1 or past 32 bits"
            }
            Err(_) => "is an array whose length is unknown",
        };
        Err(invalid(array, problem))
    }

    fn structure(&mut self, ty: Ty<'a>, depth: usize) -> Result<Struct> {
        let types = self.cx.constituents(ty.at)?;
        let member_decorations = self.cx.member_decorations(ty.id, types.len())?;
        let mut members = Vec::with_capacity(types.len());
        for (&id, decorations) in types.iter().zip(&member_decorations) {
            let name = self.cx.name(decorations)?;
            match self.member(ty, Id(id), decorations, depth) {
                Ok((offset, ty)) => members.push(Member { name, offset, ty }),
                Err(mut error) => {
                    if let Some((_, path)) = error_path(&mut error) {
                        let name = name.unwrap_or_else(|| members.len().to_string());
                        *path = if path.is_empty() {
                            name
                        } else {
                            format!("{name}.{path}")
                        };
                    }
                    return Err(error);
                }
            }
        }
        let decorations = self.cx.decorations(ty.id)?;
        Ok(Struct {
            name: self.cx.name(&decorations)?,
            is_block: decorations.is_block(),
            members,
        })
    }

    fn member(
        &mut self,
        parent: Ty<'a>,
        id: Id,
        decorations: &Decorations<'a>,
        depth: usize,
    ) -> Result<(u32, TypeIndex)> {
        let offset = decorations
            .offset
            .ok_or_else(|| missing(parent, "Offset"))?;
        let matrix = decorations
            .matrix_stride
            .map(|stride| (stride, decorations.row_major));
        Ok((
            offset,
            self.lay_out(self.cx.ty(parent.at, id)?, matrix, depth + 1)?,
        ))
    }
}

fn missing(ty: Ty<'_>, decoration: &'static str) -> Error {
    let (block, member) = (String::new(), String::new());
    ErrorKind::MissingLayout {
        block,
        member,
        decoration,
    }
    .at(ty.at.word_offset())
}

fn invalid(ty: Ty<'_>, problem: &'static str) -> Error {
    let (block, member) = (String::new(), String::new());
    ErrorKind::InvalidLayout {
        block,
        member,
        problem,
    }
    .at(ty.at.word_offset())
}

/// The block name and member path of a layout error, which callers fill in as it propagates.
fn error_path(error: &mut Error) -> Option<(&mut String, &mut String)> {
    match error.kind_mut() {
        ErrorKind::MissingLayout { block, member, .. }
        | ErrorKind::InvalidLayout { block, member, .. } => Some((block, member)),
        _ => None,
    }
}
