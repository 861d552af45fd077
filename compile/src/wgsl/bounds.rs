//! Past the end of an array in a buffer, a load gives zero and a store is dropped, as on wgpu with a
//! robust device. naga can write such tests itself, but then refuses atomics.

use std::collections::{HashMap, HashSet};
use std::mem::take;

use naga::Scalar;
use spirv::{GlslStd450Op, Op, StorageClass};

use super::patch::{Instruction, Patch};

/// An index, and the last one that is in bounds.
type Clamp = [u32; 2];

impl Patch {
    /// naga must have clamped each index, so that the outermost `UMin` of one is never the shader's own.
    pub fn skip_outside_buffers(&mut self) {
        let classes = [
            StorageClass::Uniform as u32,
            StorageClass::StorageBuffer as u32,
        ];
        let pointers = (self.globals.iter())
            .filter(|(op, words)| *op == Op::TypePointer && classes.contains(&words[1]));
        let pointer_types: HashSet<u32> = pointers.map(|(_, words)| words[0]).collect();
        let mut clamps: HashMap<u32, Clamp> = HashMap::new();
        let mut chains: HashMap<u32, Vec<Clamp>> = HashMap::new();
        // For each block that is split, the label of its last part.
        let (mut block, mut ends) = (0, HashMap::new());
        for (op, words) in take(&mut self.functions) {
            let mut pointer = None;
            match (op, &words[..]) {
                (Op::Label, &[label]) => block = label,
                (Op::ExtInst, &[_, id, _, function, index, last])
                    if function == GlslStd450Op::UMin as u32 =>
                {
                    clamps.insert(id, [index, last]);
                }
                (Op::AccessChain, [ty, id, _, indices @ ..]) if pointer_types.contains(ty) => {
                    chains.insert(
                        *id,
                        indices
                            .iter()
                            .filter_map(|it| clamps.get(it).copied())
                            .collect(),
                    );
                }
                (Op::Store | Op::AtomicStore, [to, ..]) => pointer = Some(to),
                (_, [_, _, from, ..]) if is_read(op) => pointer = Some(from),
                _ => {}
            }
            match pointer
                .and_then(|it| chains.get(it))
                .filter(|it| !it.is_empty())
            {
                Some(clamps) => _ = ends.insert(block, self.guard((op, words), clamps)),
                None => self.functions.push((op, words)),
            }
        }
        for (_, words) in self.functions.iter_mut().filter(|(op, _)| *op == Op::Phi) {
            for parent in words.iter_mut().skip(3).step_by(2) {
                *parent = ends.get(parent).copied().unwrap_or(*parent);
            }
        }
    }

    /// Puts the access under a test, in blocks of its own. It returns the label of the block after them.
    fn guard(&mut self, (op, mut words): Instruction, clamps: &[Clamp]) -> u32 {
        let (boolean, mut test) = (self.ty(Scalar::BOOL), None);
        let mut compute = |op: Op, [a, b]: [u32; 2]| {
            let id = self.new_id();
            self.functions.push((op, vec![boolean, id, a, b]));
            id
        };
        for clamp in clamps {
            let fits = compute(Op::ULessThanEqual, *clamp);
            test = Some(test.map_or(fits, |earlier| compute(Op::LogicalAnd, [earlier, fits])));
        }
        let [own, inside, after, value] = [(); 4].map(|()| self.new_id());
        let phi = is_read(op).then(|| {
            let (ty, id) = (words[0], std::mem::replace(&mut words[1], value));
            (
                Op::Phi,
                vec![
                    ty,
                    id,
                    value,
                    inside,
                    self.declare(Op::ConstantNull, ty, &[]),
                    own,
                ],
            )
        });
        self.functions.extend([
            (Op::Branch, vec![own]),
            (Op::Label, vec![own]),
            (Op::SelectionMerge, vec![after, 0]),
            (
                Op::BranchConditional,
                Vec::from_iter(test.into_iter().chain([inside, after])),
            ),
            (Op::Label, vec![inside]),
            (op, words),
            (Op::Branch, vec![after]),
            (Op::Label, vec![after]),
        ]);
        self.functions.extend(phi);
        after
    }
}

/// Whether it gives a value from the pointer that is its first operand.
fn is_read(op: Op) -> bool {
    let is_atomic = (Op::AtomicLoad..=Op::AtomicXor).contains(&op) || op == Op::AtomicFAddEXT;
    op == Op::Load || (is_atomic && op != Op::AtomicStore)
}
