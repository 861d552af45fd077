//! Copies the declarations of resources from one module into another.

use std::collections::HashMap;

use crate::binary::{self, HEADER_WORDS, OP_CAPABILITY, OP_EXTENSION, OP_NAME};

const OP_MEMBER_NAME: u32 = 6;
const OP_TYPE_VOID: u32 = 19;
const OP_TYPE_ARRAY: u32 = 28;
const OP_TYPE_RUNTIME_ARRAY: u32 = 29;
const OP_TYPE_STRUCT: u32 = 30;
const OP_TYPE_POINTER: u32 = 32;
const OP_CONSTANT: u32 = 43;
const OP_FUNCTION: u32 = 54;
const OP_VARIABLE: u32 = 59;
const OP_DECORATE: u32 = 71;
const OP_MEMBER_DECORATE: u32 = 72;
const BINDING: u32 = 33;
const DESCRIPTOR_SET: u32 = 34;

/// The name of every heap behind Slang's handles.
const HEAP: &str = "__slang_resource_heap";

type Instruction = (u32, Vec<u32>);

struct Module {
    instructions: Vec<Instruction>,
    /// By id, the index of each type, constant and variable that can be copied.
    definitions: HashMap<u32, usize>,
    /// By id, the indices of its names and decorations.
    annotations: HashMap<u32, Vec<usize>>,
}

#[derive(PartialEq)]
struct Resource {
    /// A `cbuffer` goes by the name of its type.
    name: String,
    /// The set and the binding. A push block has none.
    place: Option<(u32, u32)>,
    /// For a heap, its [`Module::signature`].
    heap: Option<String>,
}

/// For a definition that can be copied, which operand is its id and which others are ids.
fn id_operands((opcode, operands): &Instruction) -> Option<(usize, std::ops::Range<usize>)> {
    let (own, others) = match *opcode {
        // Void, bool, integer, float and sampler.
        19..=22 | 26 => (0, 0..0),
        // Vector, matrix, image and sampled image.
        23..=25 | 27 | OP_TYPE_RUNTIME_ARRAY => (0, 1..2),
        OP_TYPE_ARRAY | OP_TYPE_STRUCT => (0, 1..operands.len()),
        OP_TYPE_POINTER => (0, 2..3),
        OP_CONSTANT | OP_VARIABLE => (1, 0..1),
        _ => return None,
    };
    (own < operands.len() && others.end <= operands.len()).then_some((own, others))
}

impl Module {
    fn new(words: &[u32]) -> Self {
        let instructions: Vec<Instruction> = binary::instructions(words)
            .map(|(opcode, operands)| (opcode, operands.to_vec()))
            .collect();
        let (mut definitions, mut annotations) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
        for (index, instruction) in instructions.iter().enumerate() {
            match (instruction.0, &instruction.1[..]) {
                (OP_FUNCTION, _) => break,
                (OP_NAME | OP_MEMBER_NAME | OP_DECORATE | OP_MEMBER_DECORATE, [id, _, ..]) => {
                    annotations.entry(*id).or_default().push(index);
                }
                (_, operands) => {
                    definitions
                        .extend(id_operands(instruction).map(|(own, _)| (operands[own], index)));
                }
            }
        }
        Self {
            instructions,
            definitions,
            annotations,
        }
    }

    fn definition(&self, id: u32) -> Option<&Instruction> {
        Some(&self.instructions[*self.definitions.get(&id)?])
    }

    fn annotations(&self, id: u32) -> impl Iterator<Item = &Instruction> {
        (self.annotations.get(&id).into_iter().flatten()).map(|&index| &self.instructions[index])
    }

    fn name(&self, id: u32) -> Option<String> {
        let (_, operands) = self
            .annotations(id)
            .find(|(opcode, _)| *opcode == OP_NAME)?;
        Some(binary::text(&operands[1..])).filter(|name| !name.is_empty())
    }

    fn decoration(&self, id: u32, wanted: u32) -> Option<u32> {
        self.annotations(id)
            .find_map(|(opcode, operands)| match (*opcode, &operands[..]) {
                (OP_DECORATE, &[_, decoration, value]) if decoration == wanted => Some(value),
                _ => None,
            })
    }

    /// The variables for descriptors and push constants, each with the id of its type.
    fn variables(&self) -> impl Iterator<Item = (u32, u32)> {
        self.instructions
            .iter()
            .filter_map(|(opcode, operands)| match (*opcode, &operands[..]) {
                // UniformConstant, Uniform, PushConstant and StorageBuffer.
                (OP_VARIABLE, &[pointer, id, 0 | 2 | 9 | 12]) => {
                    Some((id, *self.definition(pointer)?.1.get(2)?))
                }
                _ => None,
            })
    }

    /// Tells the types of two heaps apart, whichever module each is in.
    fn signature(&self, id: u32, depth: u32) -> String {
        let Some((definition, (own, others))) = self
            .definition(id)
            .and_then(|it| Some((it, id_operands(it)?)))
        else {
            return String::new();
        };
        let operands = (definition.1.iter().enumerate()).filter(|(at, _)| *at != own);
        let operands = operands.map(|(at, &operand)| match (others.contains(&at), depth) {
            (false, _) => operand.to_string(),
            (true, 0) => String::new(),
            (true, _) => self.signature(operand, depth - 1),
        });
        format!(
            "{} {:?} ({})",
            definition.0,
            self.name(id),
            Vec::from_iter(operands).join(" ")
        )
    }

    fn resources(&self) -> Vec<(u32, Resource)> {
        let resource = |(id, ty)| {
            let name = self.name(id).or_else(|| self.name(ty))?;
            let place = self
                .decoration(id, DESCRIPTOR_SET)
                .zip(self.decoration(id, BINDING));
            let heap = (name == HEAP).then(|| self.signature(id, 5));
            Some((id, Resource { name, place, heap }))
        };
        self.variables().filter_map(resource).collect()
    }
}

/// The members of the blocks that have no variable's name, and so are globals in the source.
pub(super) fn cbuffer_members(words: &[u32]) -> Vec<String> {
    let module = Module::new(words);
    (module
        .variables()
        .filter(|(id, _)| module.name(*id).is_none()))
    .flat_map(|(_, ty)| module.annotations(ty))
    .filter(|(opcode, _)| *opcode == OP_MEMBER_NAME)
    .map(|(_, operands)| binary::text(&operands[2..]))
    .collect()
}

/// `module` with the resources that only `probe` has, if there are any.
pub(super) fn missing_variables(words: &[u32], probe: &[u32]) -> Option<Vec<u32>> {
    let mut graft = Graft {
        into: Module::new(words),
        from: &Module::new(probe),
        bound: words[3],
        copied: HashMap::new(),
        added: Vec::new(),
    };
    let (present, all) = (graft.into.resources(), graft.from.resources());
    let places = present.iter().chain(&all).filter_map(|(_, it)| it.place);
    let mut last_binding = places.map(|(_, binding)| binding).max().unwrap_or(0);
    for (id, resource) in &all {
        let twin = (present.iter())
            .find(|(_, it)| (&it.name, &it.heap) == (&resource.name, &resource.heap));
        if let Some((twin, _)) = twin {
            // Heaps follow the probe's order, which no use changes.
            if let (Some(_), Some(&at)) = (&resource.heap, graft.into.definitions.get(twin)) {
                graft
                    .added
                    .push(std::mem::take(&mut graft.into.instructions[at]));
            }
            continue;
        }
        let Some(copy) = graft.copy(*id) else {
            continue;
        };
        // Automatic numbers count only what is used, so the probe's differ. One that belongs to
        // another resource in the module gives way. Explicit ones are the same in both.
        let owns_place = |(_, owner): &(u32, Resource)| {
            owner.place == resource.place && all.iter().all(|(_, it)| it != owner)
        };
        if resource.heap.is_none() && present.iter().any(owns_place) {
            last_binding = last_binding.saturating_add(1);
            for (opcode, operands) in &mut graft.added {
                if *opcode == OP_DECORATE && operands.starts_with(&[copy, BINDING]) {
                    *operands = vec![copy, BINDING, last_binding];
                }
            }
        }
    }
    (!graft.added.is_empty()).then(|| graft.finish(words))
}

struct Graft<'a> {
    into: Module,
    from: &'a Module,
    bound: u32,
    copied: HashMap<u32, u32>,
    added: Vec<Instruction>,
}

impl Graft<'_> {
    /// Copies a definition with all that it refers to, and gives its new id.
    fn copy(&mut self, id: u32) -> Option<u32> {
        if let Some(&copy) = self.copied.get(&id) {
            return Some(copy);
        }
        let mut definition = self.from.definition(id)?.clone();
        let (own, others) = id_operands(&definition)?;
        for operand in &mut definition.1[others] {
            // A definition refers only to earlier ones, so this ends.
            let is_earlier = self.from.definitions.get(operand)? < &self.from.definitions[&id];
            *operand = is_earlier.then(|| self.copy(*operand))??;
        }
        // The types before arrays may be declared only once.
        let twin = (self.into.instructions.iter()).find(|(opcode, operands)| {
            *opcode == definition.0
                && *opcode < OP_TYPE_ARRAY
                && operands.get(1..) == definition.1.get(1..)
        });
        let copy = match twin {
            Some((_, operands)) => operands[0],
            None => {
                let copy = self.bound;
                (definition.1[own], self.bound) = (copy, copy.checked_add(1)?);
                self.added.push(definition);
                let retarget = |(opcode, operands): &Instruction| {
                    (*opcode, [&[copy], &operands[1..]].concat())
                };
                self.added.extend(self.from.annotations(id).map(retarget));
                copy
            }
        };
        self.copied.insert(id, copy);
        Some(copy)
    }

    /// Puts each new instruction into its section.
    fn finish(mut self, words: &[u32]) -> Vec<u32> {
        let mut instructions = self.into.instructions;
        instructions.retain(|it| *it != Instruction::default());
        let is_new = |it: &&Instruction| {
            matches!(it.0, OP_CAPABILITY | OP_EXTENSION) && !instructions.contains(it)
        };
        self.added
            .extend(self.from.instructions.iter().filter(is_new).cloned());
        let mut insert = |before: &dyn Fn(u32) -> bool, opcodes: &[u32]| {
            let at = instructions
                .iter()
                .position(|it| before(it.0))
                .unwrap_or(instructions.len());
            let section = self
                .added
                .extract_if(.., |it| opcodes.is_empty() || opcodes.contains(&it.0));
            instructions.splice(at..at, section);
        };
        let is_type = |opcode| (OP_TYPE_VOID..OP_FUNCTION).contains(&opcode);
        insert(&|opcode| opcode != OP_CAPABILITY, &[OP_CAPABILITY]);
        insert(&|opcode| opcode != OP_CAPABILITY, &[OP_EXTENSION]);
        insert(&|opcode| opcode == OP_NAME, &[OP_NAME, OP_MEMBER_NAME]);
        insert(&is_type, &[OP_DECORATE, OP_MEMBER_DECORATE]);
        insert(&|opcode| opcode == OP_FUNCTION, &[]);

        let mut words = words[..HEADER_WORDS].to_vec();
        words[3] = self.bound;
        for (opcode, operands) in instructions {
            words.push((operands.len() as u32 + 1) << 16 | opcode);
            words.extend(operands);
        }
        words
    }
}
