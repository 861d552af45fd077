//! Blocks as naga sees them. It keeps offsets and array strides, but lays matrices out by itself.
//!
//! This reads the module's own types, not the generated layouts: those hide that Slang stores some
//! matrices as arrays, which naga gets right, and `generate_structs: false` has none.

use super::passthrough::or_pass_through;
use super::{Error, ErrorKind};
use crate::EntryPoint;
use crate::types::layout::TypeLayout;
use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::{format, vec::Vec};
use spirv_inlay_reflect::{Interface, Length, Struct, Type, TypeIndex};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BlockClass {
    Uniform,
    Storage,
    Immediate,
}

/// The size and alignment that naga gives a type, which decide wgpu's minimum binding size. They
/// follow WGSL's rules, not the Rust struct's. A runtime array counts as one element.
#[derive(Clone, Copy)]
pub(super) struct NagaSize {
    pub size: u64,
    align: u64,
}

/// For each of the interface's types.
pub(super) fn naga_sizes(interface: &Interface) -> Vec<NagaSize> {
    let mut all: Vec<NagaSize> = Vec::new();
    for ty in &interface.types {
        let of = |index: TypeIndex| all[index.0 as usize];
        let (size, align) = match *ty {
            Type::Scalar(scalar) => (scalar.size().into(), scalar.size().into()),
            Type::Address { .. } => (8, 8),
            Type::Vector { scalar, len } => (
                (scalar.size() * len).into(),
                vector_align(scalar.size(), len),
            ),
            Type::Matrix {
                scalar,
                columns,
                rows,
                stride,
                row_major,
            } => {
                let (count, len) = if row_major {
                    (rows, columns)
                } else {
                    (columns, rows)
                };
                (
                    u64::from(count) * u64::from(stride),
                    vector_align(scalar.size(), len),
                )
            }
            Type::Array {
                element,
                length,
                stride,
            } => {
                let len = if let Length::Fixed(len) = length {
                    len
                } else {
                    1
                };
                (u64::from(len) * u64::from(stride), of(element).align)
            }
            Type::Struct(Struct { ref members, .. }) => {
                let align = members
                    .iter()
                    .map(|member| of(member.ty).align)
                    .max()
                    .unwrap_or(1);
                let ends = members
                    .iter()
                    .map(|member| u64::from(member.offset) + of(member.ty).size);
                (ends.max().unwrap_or(0).next_multiple_of(align), align)
            }
            // Such a type is refused before its size is used.
            _ => (0, 1),
        };
        all.push(NagaSize { size, align });
    }
    all
}

fn vector_align(scalar_size: u32, len: u32) -> u64 {
    u64::from(scalar_size) * u64::from(len).next_power_of_two()
}

/// Refuses a block that naga rejects or misreads. `named` has its names even if the module is
/// stripped.
pub(super) fn check(
    entry: EntryPoint<'_>,
    interface: &Interface,
    block: TypeIndex,
    class: BlockClass,
    named: Option<TypeLayout>,
) -> Result<(), Error> {
    let transposed = entry.info.module.transposed;
    let mut walk = Walk {
        interface,
        naga_sizes: naga_sizes(interface),
        class,
        transposed,
        seen: BTreeSet::new(),
    };
    let Err(Problem {
        mut path,
        offset,
        what,
        help,
    }) = walk.check(block)
    else {
        return Ok(());
    };
    let block_name = if let Type::Struct(block) = &interface[block] {
        block.name.as_deref()
    } else {
        None
    };
    path.push(block_name);
    path.reverse();
    let own_names: Option<Vec<&str>> = path.into_iter().collect();
    let member = match named
        .and_then(|layout| path_to(layout, offset))
        .or(own_names)
    {
        Some(names) => format!("`{}`", names.join(".")),
        None => format!("the member at byte {offset} of a block"),
    };
    let (source, or) = (entry.source_name(), or_pass_through(entry));
    let message = format_args!("{member} in {source} {what}\nhelp: {help}{or}");
    Err(Error::new(ErrorKind::Unsupported, message))
}

/// The names from a block down to its member at `offset`.
fn path_to(mut layout: TypeLayout, offset: u64) -> Option<Vec<&'static str>> {
    let TypeLayout::Struct(block) = layout else {
        return None;
    };
    let (mut names, mut offset) = (Vec::from([block.name]), usize::try_from(offset).ok()?);
    loop {
        match layout {
            TypeLayout::Struct(parent) => {
                let member = parent
                    .members
                    .iter()
                    .rfind(|member| member.offset <= offset)?;
                names.push(if member.name.is_empty() {
                    member.field
                } else {
                    member.name
                });
                (layout, offset) = (member.layout, offset - member.offset);
            }
            TypeLayout::Array(element, ..) | TypeLayout::Tail(element, _) => layout = *element,
            _ => return Some(names),
        }
    }
}

struct Problem<'a> {
    /// From the inside out.
    path: Vec<Option<&'a str>>,
    offset: u64,
    what: String,
    help: &'static str,
}

fn problem<'a>(what: impl Into<String>, help: &'static str) -> Result<(), Problem<'a>> {
    Err(Problem {
        path: Vec::new(),
        offset: 0,
        what: what.into(),
        help,
    })
}

struct Walk<'a> {
    interface: &'a Interface,
    naga_sizes: Vec<NagaSize>,
    class: BlockClass,
    transposed: bool,
    seen: BTreeSet<TypeIndex>,
}

impl<'a> Walk<'a> {
    const STANDARD: &'static str =
        "use the std140 layout for a uniform block and std430 for others";

    fn check(&mut self, ty: TypeIndex) -> Result<(), Problem<'a>> {
        if !self.seen.insert(ty) {
            return Ok(());
        }
        match &self.interface[ty] {
            Type::Scalar(scalar) | Type::Vector { scalar, .. } if scalar.size() == 1 => problem(
                "has 8 bits, which wgpu does not have",
                "pack four into a `uint`",
            ),
            Type::Scalar(_) | Type::Vector { .. } => Ok(()),
            Type::Address { .. } => problem(
                "is a device address, which wgpu does not have",
                "bind the buffer",
            ),
            Type::Matrix {
                row_major: true, ..
            } if self.transposed => problem(
                "is `column_major`, which is row-major in SPIR-V, and wgpu gets those wrong",
                "declare it `row_major`",
            ),
            Type::Matrix {
                row_major: true, ..
            } => problem("is row-major, which wgpu gets wrong", "remove `row_major`"),
            Type::Matrix { stride, .. } => match self.align(ty) {
                natural if natural == u64::from(*stride) => Ok(()),
                natural => problem(
                    format!(
                        "is a matrix with a stride of {stride} bytes, but wgpu would use {natural}"
                    ),
                    "store it as vectors or in a std430 block",
                ),
            },
            Type::Array { .. } if self.class == BlockClass::Immediate => problem(
                "is an array, which wgpu's immediates cannot hold",
                "move it to a buffer",
            ),
            Type::Array {
                element, stride, ..
            } => {
                self.check(*element)?;
                match self.align(ty) {
                    align if u64::from(*stride) % align == 0 => Ok(()),
                    align => problem(
                        format!(
                            "has a stride of {stride} bytes, but wgpu needs a multiple of {align}"
                        ),
                        Self::STANDARD,
                    ),
                }
            }
            Type::Struct(parent) => self.check_members(parent),
            _ => problem("has a type that wgpu does not have", "use another type"),
        }
    }

    fn check_members(&mut self, parent: &'a Struct) -> Result<(), Problem<'a>> {
        let mut free = 0;
        for member in &parent.members {
            let (offset, align) = (u64::from(member.offset), self.align(member.ty));
            let result = self.check(member.ty).and_then(|()| {
                if offset % align != 0 {
                    problem(format!("is at byte {offset}, but wgpu needs a multiple of {align}"), Self::STANDARD)
                } else if offset < free {
                    problem(
                        format!("is at byte {offset}, but for wgpu the member declared before it ends at {free}"),
                        "declare the members in the order of their offsets, and none in another's padding",
                    )
                } else {
                    Ok(())
                }
            });
            result.map_err(|mut problem| {
                problem.path.push(member.name.as_deref());
                problem.offset += offset;
                problem
            })?;
            free = offset + self.naga_sizes[member.ty.0 as usize].size;
        }
        Ok(())
    }

    fn align(&self, ty: TypeIndex) -> u64 {
        let align = self.naga_sizes[ty.0 as usize].align;
        match self.interface[ty] {
            Type::Array { .. } | Type::Struct(_) if self.class == BlockClass::Uniform => {
                align.max(16)
            }
            _ => align,
        }
    }
}
