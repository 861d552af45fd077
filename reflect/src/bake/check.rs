//! Rejects specialization values that make a size invalid or make an array overlap other data.

use alloc::{format, string::String, vec, vec::Vec};

use crate::analysis::extent;
use crate::error::{Error, ErrorKind, Result, SizeProblem};
use crate::spec::{check_size, workgroup_axis_name};
use crate::{Fault, Interface, Length, SizeRole, Struct, Type, evaluate};

/// The values of the nodes, known to give valid sizes.
pub(super) struct CheckedSizes<'i> {
    interface: &'i Interface,
    values: Vec<core::result::Result<u64, Fault>>,
}

/// The bytes from the start of a type to the end of its data.
#[derive(Clone, Copy)]
struct Extents {
    /// With every specialized length at 1.
    minimum: u64,
    actual: u64,
    /// The node of a specialized array length inside the type that is above 1, if any.
    grown_node: Option<u32>,
}

impl<'i> CheckedSizes<'i> {
    pub fn new(interface: &'i Interface, set: &[Option<u64>]) -> Result<Self> {
        let mut values = vec![Ok(0); interface.nodes.len()];
        evaluate(&interface.nodes, set, &mut values);
        let checked = Self { interface, values };
        checked.check_sizes()?;
        checked.check_growth()?;
        Ok(checked)
    }

    pub fn length(&self, length: Length) -> u32 {
        match length {
            Length::Fixed(length) => length,
            Length::Specialized { node, .. } => self.value(node),
            Length::Runtime => 0,
        }
    }

    fn value(&self, node: u32) -> u32 {
        self.values[node as usize].unwrap_or(0) as u32
    }

    fn check_sizes(&self) -> Result<()> {
        for size in &self.interface.sizes {
            let Err(problem) = check_size(self.values[size.node as usize], size.scalar) else {
                continue;
            };
            let what = match &size.role {
                SizeRole::ArrayLength { name: Some(name) } => format!("the length of `{name}`"),
                SizeRole::ArrayLength { name: None } => "the length of an array".into(),
                SizeRole::Workgroup { entry_point, axis } => {
                    workgroup_axis_name(&self.interface.entry_points[*entry_point].name, *axis)
                }
            };
            return Err(self.error(what, size.node, problem));
        }
        Ok(())
    }

    /// Offsets and strides were fixed when the module was compiled. Even the defaults may not fit:
    /// glslang leaves room for one element where a length is an expression.
    fn check_growth(&self) -> Result<()> {
        let mut extents: Vec<Extents> = Vec::with_capacity(self.interface.types.len());
        for ty in &self.interface.types {
            let grown_node = match *ty {
                Type::Array {
                    element,
                    length,
                    stride,
                } => {
                    let element = extents[element.0 as usize];
                    self.check_fits(element, stride, || "an array's element".into())?;
                    match length {
                        Length::Specialized { node, .. } if self.value(node) > 1 => Some(node),
                        _ => element.grown_node,
                    }
                }
                Type::Struct(ref parent) => self.check_members(parent, &extents)?,
                _ => None,
            };
            let minimum = extent(ty, |part| extents[part.0 as usize].minimum, |_, _| 1);
            let actual = extent(
                ty,
                |part| extents[part.0 as usize].actual,
                |node, _| self.value(node),
            );
            extents.push(Extents {
                minimum,
                actual,
                grown_node,
            });
        }
        Ok(())
    }

    fn check_members(&self, parent: &Struct, extents: &[Extents]) -> Result<Option<u32>> {
        let mut members: Vec<_> = parent.members.iter().enumerate().collect();
        members.sort_by_key(|(_, it)| (it.offset, extents[it.ty.0 as usize].minimum));
        for (&(index, member), (_, next)) in members.iter().zip(members.iter().skip(1)) {
            self.check_fits(
                extents[member.ty.0 as usize],
                next.offset - member.offset,
                || match (&parent.name, &member.name) {
                    (Some(parent), Some(member)) => format!("`{parent}.{member}`"),
                    (Some(parent), None) => format!("member {index} of `{parent}`"),
                    (None, Some(member)) => format!("`{member}`"),
                    (None, None) => format!("member {index} of a struct"),
                },
            )?;
        }
        Ok(members
            .iter()
            .rev()
            .find_map(|(_, member)| extents[member.ty.0 as usize].grown_node))
    }

    fn check_fits(
        &self,
        extents: Extents,
        space: u32,
        what: impl FnOnce() -> String,
    ) -> Result<()> {
        let (needed, available) = (extents.actual, space.into());
        match extents.grown_node {
            Some(node) if needed > available && needed > extents.minimum => {
                Err(self.error(what(), node, SizeProblem::Overlap { needed, available }))
            }
            _ => Ok(()),
        }
    }

    fn error(&self, what: String, node: u32, problem: SizeProblem) -> Error {
        let inputs = self.interface.constants_behind(node).into_iter();
        let inputs = inputs.map(|position| &self.interface.spec_constants[position as usize]);
        let constants = inputs.map(|constant| match &constant.name {
            Some(name) => format!("`{name}`"),
            None => format!("constant {}", constant.id),
        });
        ErrorKind::InvalidSize {
            what,
            constants: constants.collect(),
            problem,
        }
        .without_offset()
    }
}
