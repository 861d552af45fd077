//! Copies the declarations of resources from one module into another.

use std::collections::{HashMap, HashSet};

use spirv_inlay_reflect::binary::Module;
use spirv_inlay_reflect::binary::spirv::{Decoration, Op, StorageClass};
use spirv_inlay_reflect::edit::{Editor, Inst};

/// The name of every heap behind Slang's handles.
const HEAP: &str = "__slang_resource_heap";

#[derive(PartialEq)]
struct Resource {
    /// A `cbuffer` goes by the name of its type.
    name: String,
    /// The set and the binding. A push block has none.
    place: Option<(u32, u32)>,
    /// For a heap, its [`signature`].
    heap: Option<String>,
}

fn open(words: &[u32]) -> Option<Editor> {
    Editor::new(&Module::parse(words).ok()?).ok()
}

/// The declaration of `id`, if it is of a kind that can be copied.
fn definition(module: &Editor, id: u32) -> Option<&Inst> {
    module.globals.get(&id).filter(|it| {
        (Op::TypeVoid..=Op::TypeStruct).contains(&it.op)
            || matches!(it.op, Op::TypePointer | Op::Constant | Op::Variable)
    })
}

/// The variables for descriptors and push constants, each with the id of its type.
fn variables(module: &Editor) -> impl Iterator<Item = (u32, u32)> {
    use StorageClass::{PushConstant, StorageBuffer, Uniform, UniformConstant};
    let classes = [UniformConstant, Uniform, PushConstant, StorageBuffer];
    (module.declarations())
        .filter(move |it| it.is_variable_in(&classes) && it.args.len() == 1)
        .filter_map(|it| Some((it.id, definition(module, it.ty)?.arg(1))))
}

/// Tells the types of two heaps apart, whichever module each is in.
fn signature(module: &Editor, id: u32, depth: u32) -> String {
    let Some(inst) = definition(module, id).filter(|_| depth > 0) else {
        return String::new();
    };
    let inner = |id: u32| signature(module, id, depth - 1);
    let operands = Vec::from_iter((0..inst.args.len()).map(|at| match inst.is_id(at) {
        true => inner(inst.args[at]),
        false => inst.args[at].to_string(),
    }));
    let (op, name, ty) = (inst.op as u32, module.name(id, None), inner(inst.ty));
    format!("{op} {name:?} ({ty} {})", operands.join(" "))
}

fn resources(module: &Editor) -> Vec<(u32, Resource)> {
    let resource = |(id, ty): (u32, u32)| {
        let name = module.name(id, None).or_else(|| module.name(ty, None))?;
        let set = module.decoration(id, None, Decoration::DescriptorSet);
        let place = set.zip(module.decoration(id, None, Decoration::Binding));
        let heap = (name == HEAP).then(|| signature(module, id, 6));
        Some((id, Resource { name, place, heap }))
    };
    variables(module).filter_map(resource).collect()
}

/// The names of a module's ids. The members of a block without a variable's name count too, since
/// they are globals in the source.
pub(super) fn names(words: &[u32]) -> Option<HashSet<String>> {
    let module = open(words)?;
    let unnamed = variables(&module).filter(|(id, _)| module.name(*id, None).is_none());
    let (cbuffers, mut names) = (Vec::from_iter(unnamed.map(|(_, ty)| ty)), HashSet::new());
    for (id, all) in &module.annotations {
        let global = (all.iter()).filter(|it| it.member.is_none() || cbuffers.contains(id));
        names.extend(global.filter_map(|it| it.name()));
    }
    Some(names)
}

/// `module` with the resources that only `probe` has, if there are any.
pub(super) fn missing_variables(module: &[u32], probe: &[u32]) -> Option<Vec<u32>> {
    let (mut into, from) = (open(module)?, open(probe)?);
    let (present, all) = (resources(&into), resources(&from));
    let places = present.iter().chain(&all).filter_map(|(_, it)| it.place);
    let mut last_binding = places.map(|(_, binding)| binding).max().unwrap_or(0);
    let (mut copied, mut is_changed) = (HashMap::new(), false);
    for (id, resource) in &all {
        let twin = (present.iter())
            .find(|(_, it)| (&it.name, &it.heap) == (&resource.name, &resource.heap));
        if let Some((twin, _)) = twin {
            // Heaps follow the probe's order, which no use changes.
            if resource.heap.is_some() {
                into.redeclare(into.globals[twin].clone());
                is_changed = true;
            }
            continue;
        }
        let Some(copy) = copy(&from, &mut into, *id, &mut copied) else {
            continue;
        };
        is_changed = true;
        // Automatic numbers count only what is used, so the probe's differ. One that belongs to
        // another resource in the module gives way. Explicit ones are the same in both.
        let owns_place = |(_, owner): &(u32, Resource)| {
            owner.place == resource.place && all.iter().all(|(_, it)| it != owner)
        };
        if resource.heap.is_none() && resource.place.is_some() && present.iter().any(owns_place) {
            last_binding = last_binding.saturating_add(1);
            into.decorate(copy, None, Decoration::Binding, &[last_binding]);
        }
    }
    for inst in from.preamble {
        if matches!(inst.op, Op::Capability | Op::Extension) {
            into.require(inst);
        }
    }
    is_changed.then(|| into.write().ok())?
}

/// Copies a definition with all that it refers to, and gives its new id.
fn copy(
    from: &Editor,
    into: &mut Editor,
    id: u32,
    copied: &mut HashMap<u32, Option<u32>>,
) -> Option<u32> {
    if let Some(&copy) = copied.get(&id) {
        return copy;
    }
    // A type that leads back to itself finds this, and is not copied.
    copied.insert(id, None);
    let mut inst = definition(from, id)?.clone();
    if inst.ty != 0 {
        inst.ty = copy(from, into, inst.ty, copied)?;
    }
    for at in 0..inst.args.len() {
        if inst.is_id(at) {
            inst.args[at] = copy(from, into, inst.args[at], copied)?;
        }
    }
    // The types before arrays may be declared only once.
    let twin = into.find(inst.op, 0, &inst.args);
    let copy = twin.filter(|_| inst.op < Op::TypeArray).unwrap_or_else(|| {
        let copy = into.declare(inst.op, inst.ty, &inst.args);
        let mut annotations = from.annotations.get(&id).cloned().unwrap_or_default();
        annotations.retain(|it| it.is_plain());
        into.annotations.insert(copy, annotations);
        copy
    });
    copied.insert(id, Some(copy));
    Some(copy)
}
