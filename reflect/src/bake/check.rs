//! Refuses values that would break the shader.

use alloc::{format, string::String, vec, vec::Vec};

use crate::analysis::extent;
use crate::error::{Error, ErrorKind, Result, SizeProblem};
use crate::spec::{check_size, workgroup_axis_name};
use crate::{Fault, Interface, Length, SizeRole, Struct, Type, evaluate};

/// The values of the nodes, known to give valid sizes.
pub(super) struct Checked<'i> {
    interface: &'i Interface,
    values: Vec<core::result::Result<u64, Fault>>,
}

/// How far a type reaches.
#[derive(Clone, Copy)]
struct Reach {
    /// With every specialized length at 1.
    at_least: u64,
    now: u64,
    /// The node of a length inside it that is above 1.
    grown: Option<u32>,
}

impl<'i> Checked<'i> {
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
        let mut reaches: Vec<Reach> = Vec::with_capacity(self.interface.types.len());
        for ty in &self.interface.types {
            let grown = match *ty {
                Type::Array {
                    element,
                    length,
                    stride,
                } => {
                    let element = reaches[element.0 as usize];
                    self.check_room(element, stride, || "an array's element".into())?;
                    match length {
                        Length::Specialized { node, .. } if self.value(node) > 1 => Some(node),
                        _ => element.grown,
                    }
                }
                Type::Struct(ref holder) => self.check_members(holder, &reaches)?,
                _ => None,
            };
            let at_least = extent(ty, |part| reaches[part.0 as usize].at_least, |_, _| 1);
            let now = extent(
                ty,
                |part| reaches[part.0 as usize].now,
                |node, _| self.value(node),
            );
            reaches.push(Reach {
                at_least,
                now,
                grown,
            });
        }
        Ok(())
    }

    fn check_members(&self, holder: &Struct, reaches: &[Reach]) -> Result<Option<u32>> {
        let mut members: Vec<_> = holder.members.iter().enumerate().collect();
        members.sort_by_key(|(_, it)| (it.offset, reaches[it.ty.0 as usize].at_least));
        for (&(index, member), (_, next)) in members.iter().zip(members.iter().skip(1)) {
            self.check_room(
                reaches[member.ty.0 as usize],
                next.offset - member.offset,
                || match (&holder.name, &member.name) {
                    (Some(holder), Some(member)) => format!("`{holder}.{member}`"),
                    (Some(holder), None) => format!("member {index} of `{holder}`"),
                    (None, Some(member)) => format!("`{member}`"),
                    (None, None) => format!("member {index} of a struct"),
                },
            )?;
        }
        Ok(members
            .iter()
            .rev()
            .find_map(|(_, member)| reaches[member.ty.0 as usize].grown))
    }

    fn check_room(&self, reach: Reach, room: u32, what: impl FnOnce() -> String) -> Result<()> {
        let (needed, available) = (reach.now, room.into());
        match reach.grown {
            Some(node) if needed > available && needed > reach.at_least => {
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
        .nowhere()
    }
}
