//! The inputs and outputs of a stage, flattened to scalars, vectors, matrices and arrays of them.

use alloc::{format, string::String, vec::Vec};

use crate::binary::{Id, Instruction};
use crate::context::{Context, Decorations, Kind, Ty};
use crate::error::{Error, Result};
use crate::limits::{MAX_STAGE_VARIABLES, MAX_TYPE_NESTING};
use crate::spec::Sizes;
use crate::{Length, Stage, StageVariable, WrappedMatrix};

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
        let decorations = cx.decorations(variable.defined_id()?)?;
        if decorations.built_in {
            continue;
        }
        let Some(mut ty) = cx.data_type(variable)? else {
            continue;
        };
        // `Patch` and `PerVertexKHR`, which decide on a per-vertex array, may be on a block's
        // members.
        let (_, element) = cx.peel_arrays(ty)?;
        let members = match element.kind {
            Kind::Struct => {
                cx.member_decorations(element.id, cx.constituents(element.at)?.len())?
            }
            _ => Vec::new(),
        };
        if decorations.location.is_none() && members.iter().all(|member| member.location.is_none())
        {
            continue;
        }
        let patch = decorations.patch || members.iter().any(|member| member.patch);
        let is_per_vertex = match (stage, is_input) {
            (Stage::TessellationControl, _) | (Stage::TessellationEvaluation, true) => !patch,
            (Stage::Geometry, true) | (Stage::Mesh, false) => true,
            (Stage::Fragment, true) => {
                decorations.per_vertex || members.iter().any(|member| member.per_vertex)
            }
            _ => false,
        };
        if is_per_vertex && let Kind::Array { element, .. } = ty.kind {
            ty = cx.ty(ty.at, element)?;
        }
        flattener.location = None;
        let inherited = Inherited {
            name: cx.name(&decorations)?,
            index: decorations.index.unwrap_or(0),
            patch,
            per_primitive: false,
            wrapped_matrix: None,
            depth: 0,
        };
        flattener.declared(ty, &decorations, inherited)?;
    }
    let mut leaves = flattener.leaves;
    leaves.sort_by_key(|leaf| (leaf.location, leaf.component, leaf.index));
    Ok(leaves)
}

/// The properties that a member or element inherits from its variable.
struct Inherited {
    name: Option<String>,
    index: u32,
    patch: bool,
    per_primitive: bool,
    wrapped_matrix: Option<WrappedMatrix>,
    depth: usize,
}

impl Inherited {
    fn inner(&self, name: Option<String>) -> Self {
        Self {
            name,
            index: self.index,
            patch: self.patch,
            per_primitive: self.per_primitive,
            wrapped_matrix: None,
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
    /// Visits a variable or a member, either of which may have its own `Location`.
    fn declared(
        &mut self,
        mut ty: Ty<'a>,
        decorations: &Decorations<'a>,
        mut inherited: Inherited,
    ) -> Result<()> {
        inherited.per_primitive |= decorations.per_primitive;
        self.location = decorations.location.or(self.location);
        if decorations.per_view
            && let Kind::Array { element, .. } = ty.kind
        {
            ty = self.cx.ty(ty.at, element)?;
        }
        self.visit(ty, decorations.component.unwrap_or(0), inherited)
    }

    fn visit(&mut self, ty: Ty<'a>, component: u32, inherited: Inherited) -> Result<()> {
        if inherited.depth > MAX_TYPE_NESTING {
            return Err(Error::too_deep());
        }
        self.cx
            .spend(STEPS_PER_VISIT + inherited.name.as_ref().map_or(0, String::len))?;
        let (arrays, innermost) = self.cx.peel_arrays(ty)?;
        match (ty.kind, innermost.kind) {
            (Kind::Array { element, .. }, Kind::Struct) => {
                let element = self.cx.ty(ty.at, element)?;
                for index in 0..self.length(ty)? {
                    let name = inherited
                        .name
                        .as_ref()
                        .map(|name| format!("{name}[{index}]"));
                    self.visit(element, component, inherited.inner(name))?;
                }
                Ok(())
            }
            (_, Kind::Struct) => self.members(ty, &inherited),
            _ => self.leaf(&arrays, innermost, component, inherited),
        }
    }

    fn members(&mut self, ty: Ty<'a>, inherited: &Inherited) -> Result<()> {
        let types = self.cx.constituents(ty.at)?;
        let member_decorations = self.cx.member_decorations(ty.id, types.len())?;
        // Slang puts a struct around each matrix, and around an array of them.
        if let (&[only], [decorations]) = (&types[..], &member_decorations[..])
            && let Some(name) = self.cx.name(&self.cx.decorations(ty.id)?)?
            && (name.starts_with("_MatrixStorage_") || name.starts_with("_Array_"))
        {
            let mut inner = inherited.inner(inherited.name.clone());
            inner.wrapped_matrix = match name.contains("_ColMajor") {
                _ if name.starts_with("_Array_") => None,
                true => Some(WrappedMatrix::Columns),
                false => Some(WrappedMatrix::Rows),
            };
            return self.declared(self.cx.ty(ty.at, Id(only))?, decorations, inner);
        }
        for (index, (&id, decorations)) in types.iter().zip(&member_decorations).enumerate() {
            if decorations.built_in {
                continue;
            }
            let name = match (&inherited.name, self.cx.name(decorations)?) {
                (Some(outer), Some(member)) => Some(format!("{outer}.{member}")),
                (Some(outer), None) => Some(format!("{outer}.{index}")),
                (None, member) => member,
            };
            self.declared(
                self.cx.ty(ty.at, Id(id))?,
                decorations,
                inherited.inner(name),
            )?;
        }
        Ok(())
    }

    fn leaf(
        &mut self,
        arrays: &[Ty<'a>],
        ty: Ty<'a>,
        component: u32,
        inherited: Inherited,
    ) -> Result<()> {
        let Some(location) = self.location else {
            return Err(ty
                .at
                .malformed("a member of an input or output block has no location"));
        };
        let Some((scalar, components @ ..=4, columns)) = ty.kind.shape() else {
            return Err(ty.at.malformed(
                "an input or output has a type that takes an unknown number of locations",
            ));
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
            name: inherited.name,
            location,
            component,
            index: inherited.index,
            scalar,
            components,
            columns,
            array_len: if arrays.is_empty() { 0 } else { elements },
            patch: inherited.patch,
            per_primitive: inherited.per_primitive,
            wrapped_matrix: (inherited.wrapped_matrix).filter(|_| columns == 1 && elements > 1),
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
