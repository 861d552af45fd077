//! Hands values from one part of a function to another through variables.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::mem::take;

use spirv::Op;

use super::function::{Function, declared};
use crate::portable::Result;
use crate::portable::editor::{Editor, Inst};

/// naga's writers for GLSL, HLSL and Metal put a loop's continue construct before its body. They
/// would compute a value of the body there again, from variables that may have changed.
pub(super) fn for_continue_constructs(editor: &mut Editor, function: &mut Function) -> Result<()> {
    for header in function.labels() {
        if let &[merge, target] = declared(&function.blocks[&header]) {
            let body = function.region(header, &[merge, target]);
            let rest = function.region(target, &[merge, header]);
            spill(editor, function, &body, &rest)?;
        }
    }
    Ok(())
}

/// Afterwards, the blocks `users` name no value that the blocks `makers` compute.
pub(super) fn spill(
    editor: &mut Editor,
    function: &mut Function,
    makers: &[u32],
    users: &[u32],
) -> Result<()> {
    let mut values = BTreeMap::new();
    for &label in makers {
        for inst in function.blocks[&label].iter().filter(|inst| inst.id != 0) {
            editor.step(0)?;
            values.insert(inst.id, (label, inst.clone(), None));
        }
    }
    let mut spill = Spill {
        editor,
        function,
        values,
    };
    for label in users {
        let mut code = Vec::new();
        for mut inst in spill
            .function
            .blocks
            .get_mut(label)
            .map(take)
            .unwrap_or_default()
        {
            // Nothing may stand between a merge instruction and its branch.
            let merge = code.pop_if(|last: &mut Inst| last.op == Op::SelectionMerge);
            spill.reload_operands(&mut inst, &mut code, 0)?;
            code.extend(merge.into_iter().chain([inst]));
        }
        spill.function.blocks.insert(*label, code);
    }
    Ok(())
}

struct Spill<'a> {
    editor: &'a mut Editor,
    function: &'a mut Function,
    /// By id: the block that computes a value, how it does, and its variable once it has one.
    values: BTreeMap<u32, (u32, Inst, Option<u32>)>,
}

impl Spill<'_> {
    fn reload_operands(
        &mut self,
        inst: &mut Inst,
        code: &mut Vec<Inst>,
        depth: usize,
    ) -> Result<()> {
        for at in 0..inst.args.len() {
            let Some((label, mut value, variable)) = self
                .values
                .get(&inst.args[at])
                .filter(|_| inst.is_id(at))
                .cloned()
            else {
                continue;
            };
            self.editor.step(depth)?;
            let kind = self.editor.get(value.ty)?.op;
            if matches!(
                kind,
                Op::TypePointer | Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage
            ) {
                // No variable can hold it, so it is made again.
                self.reload_operands(&mut value, code, depth + 1)?;
            } else {
                let variable = match variable {
                    Some(variable) => variable,
                    None => self.store(label, &value)?,
                };
                (value.op, value.args) = (Op::Load, [variable].into());
            }
            value.id = self.editor.new_id();
            inst.args[at] = value.id;
            code.push(value);
        }
        Ok(())
    }

    fn store(&mut self, label: u32, value: &Inst) -> Result<u32> {
        let variable = self.function.variable(self.editor, value.ty);
        self.values
            .insert(value.id, (label, value.clone(), Some(variable)));
        self.function
            .append(label, Inst::new(Op::Store, &[variable, value.id]))?;
        Ok(variable)
    }
}
