//! Replaces each instruction that naga misreads or refuses by others with the same result.

mod constants;
mod floats;
mod images;
mod integers;
mod matrices;
mod numbers;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{vec, vec::Vec};
use core::mem::take;

use spirv::{GlslStd450Op as Function, Op};

use super::Result;
use super::editor::{Editor, Inst, malformed};
use super::number::{Kind, Number};
pub(super) use images::declare_coordinates;

struct Lowering<'e> {
    editor: &'e mut Editor,
    /// The type of each value in the code.
    types: BTreeMap<u32, u32>,
    /// The id of the instruction set `GLSL.std.450`.
    glsl: u32,
    /// The constants that naga cannot read.
    unreadable: BTreeSet<u32>,
    /// The images and samplers that come from an array of descriptors.
    elements: BTreeSet<u32>,
}

/// The code must have no `OpPhi` of a constant that naga cannot read.
pub(super) fn run(editor: &mut Editor) -> Result<()> {
    let mut lowering = Lowering {
        types: editor.code.iter().map(|inst| (inst.id, inst.ty)).collect(),
        glsl: editor.import("GLSL.std.450"),
        unreadable: constants::unreadable(editor),
        elements: BTreeSet::new(),
        editor,
    };
    let mut initializers = Vec::new();
    for mut inst in take(&mut lowering.editor.code) {
        if inst.op != Op::Variable {
            for store in take(&mut initializers) {
                lowering.lower(store)?;
            }
        } else if lowering.unreadable.contains(&inst.arg(1)) {
            initializers.push(Inst::new(Op::Store, &[inst.id, inst.arg(1)]));
            inst.args.truncate(1);
        }
        lowering.lower(inst)?;
    }
    Ok(())
}

impl Lowering<'_> {
    fn lower(&mut self, mut inst: Inst) -> Result<()> {
        self.compute_constants(&mut inst)?;
        let mut value = None;
        for rule in [
            Self::integer,
            Self::float,
            Self::matrix,
            Self::image,
            Self::composite,
        ] {
            if value.is_none() {
                value = rule(self, &mut inst)?;
            }
        }
        if let Some(value) = value {
            (inst.op, inst.args) = (Op::CopyObject, vec![value]);
        }
        self.editor.code.push(inst);
        Ok(())
    }

    /// WGSL selects only scalars and vectors, and has no `&&` or `||` on vectors.
    fn composite(&mut self, inst: &mut Inst) -> Result<Option<u32>> {
        let is_vector = || {
            self.editor
                .number(inst.ty)
                .is_ok_and(|number| number.len > 1)
        };
        Ok(Some(match (inst.op, &inst.args[..]) {
            (Op::LogicalAnd, &[a, b]) if is_vector() => self.select(a, b, a)?,
            (Op::LogicalOr, &[a, b]) if is_vector() => self.select(a, a, b)?,
            (Op::Select, &[test, yes, no]) if self.editor.number(inst.ty).is_err() => {
                self.select_parts(test, [yes, no], 0)?
            }
            (Op::CompositeConstruct, parts) if is_vector() => self.vector(inst.ty, parts)?,
            _ => return Ok(None),
        }))
    }

    /// A vector of `parts`, taken apart. From a constant vector, naga would write invalid SPIR-V.
    fn vector(&mut self, ty: u32, parts: &[u32]) -> Result<u32> {
        let mut scalars = Vec::new();
        for &part in parts {
            match self.number_of(part)?.len {
                1 => scalars.push(part),
                len => {
                    (0..len).try_for_each(|at| self.part(part, at).map(|it| scalars.push(it)))?
                }
            }
        }
        Ok(self.emit(Op::CompositeConstruct, ty, &scalars))
    }

    fn select_parts(&mut self, test: u32, [yes, no]: [u32; 2], depth: usize) -> Result<u32> {
        self.editor.step(depth)?;
        let ty = self.type_of(yes)?;
        if self.editor.number(ty).is_ok() {
            return self.select(test, yes, no);
        }
        let mut parts = Vec::new();
        for index in 0..self.editor.part_count(ty).ok_or_else(malformed)? {
            let both = [self.part(yes, index)?, self.part(no, index)?];
            parts.push(self.select_parts(test, both, depth + 1)?);
        }
        Ok(self.emit(Op::CompositeConstruct, ty, &parts))
    }

    fn type_of(&self, value: u32) -> Result<u32> {
        match self.types.get(&value) {
            Some(&ty) => Ok(ty),
            None => Ok(self.editor.get(value)?.ty),
        }
    }

    fn emit(&mut self, op: Op, ty: u32, args: &[u32]) -> u32 {
        let id = self.editor.emit(op, ty, args);
        self.types.insert(id, ty);
        id
    }

    /// An operation whose result has the type of its first operand.
    fn apply(&mut self, op: Op, args: &[u32]) -> Result<u32> {
        Ok(self.emit(op, self.type_of(args[0])?, args))
    }

    fn compare(&mut self, op: Op, a: u32, b: u32) -> Result<u32> {
        let ty = self.editor.number_type(self.number_of(a)?.with(Kind::Bool));
        Ok(self.emit(op, ty, &[a, b]))
    }

    fn select(&mut self, test: u32, yes: u32, no: u32) -> Result<u32> {
        Ok(self.emit(Op::Select, self.type_of(yes)?, &[test, yes, no]))
    }

    fn part(&mut self, whole: u32, index: u32) -> Result<u32> {
        let ty = self.editor.part_type(self.type_of(whole)?, index)?;
        Ok(self.emit(Op::CompositeExtract, ty, &[whole, index]))
    }

    fn call(&mut self, function: Function, ty: u32, args: &[u32]) -> u32 {
        let args = [&[self.glsl, function as u32], args].concat();
        self.emit(Op::ExtInst, ty, &args)
    }

    /// The function of `GLSL.std.450` that `inst` calls, and its arguments.
    fn callee<'i>(&self, inst: &'i Inst) -> Option<(Function, &'i [u32])> {
        let is_glsl = inst.op == Op::ExtInst && inst.arg(0) == self.glsl;
        let function = Function::from_u32(inst.arg(1)).filter(|_| is_glsl)?;
        Some((function, inst.args_from(2)))
    }
}
