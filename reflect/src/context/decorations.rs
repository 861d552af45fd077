use alloc::{string::String, vec, vec::Vec};

use spirv::Decoration as Kind;

use super::Context;
use crate::binary::{Decoration, Id, NAME, decode_string};
use crate::error::{Error, Result};

const STEPS_PER_MEMBER: usize = 16;

/// The debug name of an id or a member, and the decorations on it that reflection reads.
#[derive(Clone, Copy, Default)]
pub(crate) struct Decorations<'a> {
    name: Option<&'a [u32]>,
    pub offset: Option<u32>,
    pub array_stride: Option<u32>,
    pub matrix_stride: Option<u32>,
    pub set: Option<u32>,
    pub binding: Option<u32>,
    pub input_attachment_index: Option<u32>,
    pub location: Option<u32>,
    pub component: Option<u32>,
    pub index: Option<u32>,
    pub spec_id: Option<u32>,
    pub row_major: bool,
    pub block: bool,
    pub buffer_block: bool,
    pub built_in: bool,
    pub non_readable: bool,
    pub non_writable: bool,
    pub patch: bool,
    pub per_primitive: bool,
    pub per_vertex: bool,
    pub per_view: bool,
}

impl<'a> Decorations<'a> {
    fn add(&mut self, decoration: &Decoration<'a>) -> Result<()> {
        if decoration.number == NAME {
            self.name = self.name.or(Some(decoration.operands));
            return Ok(());
        }
        let Some(kind) = decoration.kind() else {
            return Ok(());
        };
        let value = match kind {
            Kind::Offset => &mut self.offset,
            Kind::ArrayStride => &mut self.array_stride,
            Kind::MatrixStride => &mut self.matrix_stride,
            Kind::DescriptorSet => &mut self.set,
            Kind::Binding => &mut self.binding,
            Kind::InputAttachmentIndex => &mut self.input_attachment_index,
            Kind::Location => &mut self.location,
            Kind::Component => &mut self.component,
            Kind::Index => &mut self.index,
            Kind::SpecId => &mut self.spec_id,
            _ => {
                self.add_flag(kind);
                return Ok(());
            }
        };
        let problem = match (decoration.operands, *value) {
            ([], _) => "a decoration lacks its value",
            (&[new, ..], Some(old)) if new != old => {
                "a decoration is given twice, with different values"
            }
            (&[new, ..], _) => {
                *value = Some(new);
                return Ok(());
            }
        };
        Err(Error::malformed(problem, decoration.word_offset()))
    }

    fn add_flag(&mut self, kind: Kind) {
        match kind {
            Kind::RowMajor => self.row_major = true,
            Kind::Block => self.block = true,
            Kind::BufferBlock => self.buffer_block = true,
            Kind::BuiltIn => self.built_in = true,
            Kind::NonReadable => self.non_readable = true,
            Kind::NonWritable => self.non_writable = true,
            Kind::Patch => self.patch = true,
            Kind::PerPrimitiveEXT => self.per_primitive = true,
            Kind::PerVertexKHR => self.per_vertex = true,
            Kind::PerViewNV => self.per_view = true,
            _ => {}
        }
    }

    pub fn is_block(&self) -> bool {
        self.block || self.buffer_block
    }
}

impl<'a> Context<'a> {
    pub fn decorations(&self, id: Id) -> Result<Decorations<'a>> {
        let mut decorations = Decorations::default();
        let mut visited = 1;
        for decoration in self.module.annotations.of(id) {
            visited += 1;
            if decoration.member.is_none() {
                decorations.add(decoration)?;
            }
        }
        self.spend(visited)?;
        Ok(decorations)
    }

    /// The decorations of all `count` members of a struct, in one walk of its list.
    pub fn member_decorations(&self, id: Id, count: usize) -> Result<Vec<Decorations<'a>>> {
        self.spend(count.saturating_mul(STEPS_PER_MEMBER))?;
        let mut members = vec![Decorations::default(); count];

        let mut visited = 1;
        for decoration in self.module.annotations.of(id) {
            visited += 1;
            if let Some(member) = decoration.member
                && (member as usize) < count
            {
                members[member as usize].add(decoration)?;
            }
        }
        self.spend(visited)?;
        Ok(members)
    }

    /// The debug name, or `None` if it is missing or empty.
    pub fn name(&self, decorations: &Decorations<'a>) -> Result<Option<String>> {
        let Some(words) = decorations.name else {
            return Ok(None);
        };
        self.spend(4 * words.len())?;
        Ok(match decode_string(words) {
            Some((name, _)) if !name.is_empty() => Some(name),
            _ => None,
        })
    }
}
