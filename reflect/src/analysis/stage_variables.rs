//! The inputs and outputs of a stage, flattened to what has a location.

use alloc::{format, string::String, vec::Vec};

use crate::binary::{Id, Instruction};
use crate::context::{Context, Kind, Marks, Ty};
use crate::error::{Error, Result};
use crate::limits::{MAX_STAGE_VARIABLES, MAX_TYPE_NESTING};
use crate::spec::Sizes;
use crate::{Length, Scalar, Stage, StageVariable};

const STEPS_PER_VISIT: usize = 128;

pub(super) fn stage_variables<'a>(
    cx: &Context<'a>,
    sizes: &mut Sizes<'_, 'a>,
    stage: Stage,
    is_input: bool,
    variables: impl Iterator<Item = Instruction<'a>>,
) -> Result<Vec<StageVariable>> {
    let mut flattener = Flattener {
        cx,
        sizes,
        leaves: Vec::new(),
        location: None,
    };
    for variable in variables {
        let marks = cx.marks(variable.defined_id()?)?;
        if marks.built_in {
            continue;
        }
        let Some(mut ty) = cx.data_type(variable)? else {
            continue;
        };
        // A block may have on its members what decides whether it has an array of vertices.
        let (_, element) = cx.peel_arrays(ty)?;
        let members = match element.kind {
            Kind::Struct => cx.member_marks(element.id, cx.constituents(element.at)?.len())?,
            _ => Vec::new(),
        };
        if marks.location.is_none() && members.iter().all(|member| member.location.is_none()) {
            continue;
        }
        let patch = marks.patch || members.iter().any(|member| member.patch);
        let is_per_vertex = match (stage, is_input) {
            (Stage::TessellationControl, _) | (Stage::TessellationEvaluation, true) => !patch,
            (Stage::Geometry, true) | (Stage::Mesh, false) => true,
            (Stage::Fragment, true) => {
                marks.per_vertex || members.iter().any(|member| member.per_vertex)
            }
            _ => false,
        };
        if is_per_vertex && let Kind::Array { element, .. } = ty.kind {
            ty = cx.ty(ty.at, element)?;
        }
        flattener.location = None;
        let place = Place {
            name: cx.name(&marks)?,
            index: marks.index.unwrap_or(0),
            patch,
            depth: 0,
        };
        flattener.declared(ty, &marks, place)?;
    }
    let mut leaves = flattener.leaves;
    leaves.sort_by_key(|leaf| (leaf.location, leaf.component, leaf.index));
    Ok(leaves)
}

/// What a part inherits from the variable that it is in.
struct Place {
    name: Option<String>,
    index: u32,
    patch: bool,
    depth: usize,
}

impl Place {
    fn inner(&self, name: Option<String>) -> Self {
        Self {
            name,
            index: self.index,
            patch: self.patch,
            depth: self.depth + 1,
        }
    }
}

struct Flattener<'s, 'c, 'a> {
    cx: &'s Context<'a>,
    sizes: &'s mut Sizes<'c, 'a>,
    leaves: Vec<StageVariable>,
    /// The next free location.
    location: Option<u32>,
}

impl<'a> Flattener<'_, '_, 'a> {
    /// A variable or a member, which may have a location of its own.
    fn declared(&mut self, mut ty: Ty<'a>, marks: &Marks<'a>, place: Place) -> Result<()> {
        self.location = marks.location.or(self.location);
        if marks.per_view
            && let Kind::Array { element, .. } = ty.kind
        {
            ty = self.cx.ty(ty.at, element)?;
        }
        self.visit(ty, marks.component.unwrap_or(0), place)
    }

    fn visit(&mut self, ty: Ty<'a>, component: u32, place: Place) -> Result<()> {
        if place.depth > MAX_TYPE_NESTING {
            return Err(Error::too_deep());
        }
        self.cx
            .spend(STEPS_PER_VISIT + place.name.as_ref().map_or(0, String::len))?;
        let (arrays, innermost) = self.cx.peel_arrays(ty)?;
        match (ty.kind, innermost.kind) {
            (Kind::Array { element, .. }, Kind::Struct) => {
                let element = self.cx.ty(ty.at, element)?;
                for index in 0..self.length(ty)? {
                    let name = place.name.as_ref().map(|name| format!("{name}[{index}]"));
                    self.visit(element, component, place.inner(name))?;
                }
                Ok(())
            }
            (_, Kind::Struct) => self.members(ty, &place),
            _ => self.leaf(&arrays, innermost, component, place),
        }
    }

    fn members(&mut self, ty: Ty<'a>, place: &Place) -> Result<()> {
        let types = self.cx.constituents(ty.at)?;
        let member_marks = self.cx.member_marks(ty.id, types.len())?;
        for (index, (&id, marks)) in types.iter().zip(&member_marks).enumerate() {
            if marks.built_in {
                continue;
            }
            let name = match (&place.name, self.cx.name(marks)?) {
                (Some(outer), Some(member)) => Some(format!("{outer}.{member}")),
                (Some(outer), None) => Some(format!("{outer}.{index}")),
                (None, member) => member,
            };
            self.declared(self.cx.ty(ty.at, Id(id))?, marks, place.inner(name))?;
        }
        Ok(())
    }

    fn leaf(&mut self, arrays: &[Ty<'a>], ty: Ty<'a>, component: u32, place: Place) -> Result<()> {
        let Some(location) = self.location else {
            return Err(ty
                .at
                .malformed("a member of an input or output block has no location"));
        };
        let (scalar, components, columns) = match ty.kind {
            Kind::Scalar(scalar) => (scalar, 1, 1),
            Kind::Vector {
                scalar,
                len: len @ ..=4,
            } => (scalar, len, 1),
            Kind::Matrix {
                scalar,
                columns,
                rows,
            } => (scalar, rows, columns),
            Kind::Pointer { .. } => (Scalar::U64, 1, 1),
            _ => {
                return Err(ty.at.malformed(
                    "an input or output has a type that takes an unknown number of locations",
                ));
            }
        };
        let mut elements = 1u32;
        for &array in arrays {
            elements = elements.saturating_mul(self.length(array)?);
        }
        let per_column = if scalar.size() * components > 16 {
            2
        } else {
            1
        };
        let end = u64::from(location) + u64::from(elements) * u64::from(columns * per_column);
        if end >= u32::MAX.into() {
            return Err(ty
                .at
                .malformed("the locations of an input or output run past 32 bits"));
        }
        if self.leaves.len() == MAX_STAGE_VARIABLES {
            return Err(Error::limit(
                "inputs or outputs of a stage",
                MAX_STAGE_VARIABLES,
            ));
        }
        self.location = Some(end as u32);
        self.leaves.push(StageVariable {
            name: place.name,
            location,
            component,
            index: place.index,
            scalar,
            components,
            columns,
            array_len: if arrays.is_empty() { 0 } else { elements },
            patch: place.patch,
        });
        Ok(())
    }

    fn length(&mut self, array: Ty<'a>) -> Result<u32> {
        match self.sizes.array_length(array)? {
            Ok(
                Length::Fixed(length)
                | Length::Specialized {
                    default: length @ 1..,
                    ..
                },
            ) => Ok(length),
            _ => Err(array
                .at
                .malformed("an input or output is an array without a valid length")),
        }
    }
}
