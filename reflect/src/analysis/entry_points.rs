use alloc::{collections::BTreeSet, vec::Vec};

use spirv::{Op, StorageClass};

use super::payloads::{CLASSES, payload};
use super::resources::Globals;
use super::stage_variables::stage_variables;
use crate::binary::Id;
use crate::context::Context;
use crate::error::Result;
use crate::spec::Sizes;
use crate::usage::{Code, Usage};
use crate::{Access, BlockVariable, EntryPoint, ResourceUse, Stage};

const STEPS_PER_RESOURCE: usize = 4;

/// Also marks the resources that are used in depth comparisons.
pub(super) fn entry_points<'a>(
    cx: &Context<'a>,
    code: &Code,
    globals: &mut Globals,
    sizes: &mut Sizes<'_, 'a>,
) -> Result<Vec<EntryPoint>> {
    let mut usage = Usage::new(code);
    let mut entry_points = Vec::new();
    for &instruction in &cx.module.outline.entry_points {
        let stage = Stage::from_word(instruction.literal(0)?);
        let function = instruction.id(1)?;
        let (name, listed) = instruction.string(2)?;
        usage.trace(cx, function, listed)?;

        // Before SPIR-V 1.4, the list may have a variable twice.
        let mut variables = BTreeSet::<u32>::new();
        variables.extend(listed);
        let in_class = |class: StorageClass| {
            let definitions = variables
                .iter()
                .filter_map(|&id| cx.module.definition(Id(id)));
            definitions.filter(move |found| {
                (found.is(Op::Variable) || found.is(Op::UntypedVariableKHR))
                    && found.operands().first() == Some(&(class as u32))
            })
        };
        let inputs = stage_variables(cx, sizes, stage, true, in_class(StorageClass::Input))?;
        let outputs = stage_variables(cx, sizes, stage, false, in_class(StorageClass::Output))?;

        let mut payloads = Vec::new();
        if !matches!(stage, Stage::Vertex | Stage::Fragment | Stage::Compute) {
            for (class, kind) in CLASSES {
                for variable in in_class(class) {
                    payloads.push(payload(cx, sizes, kind, variable)?);
                }
            }
        }
        let push_block = used_block(&globals.push_blocks, &usage);

        let workgroup_size = match stage {
            Stage::Compute | Stage::Task | Stage::Mesh | Stage::Other => {
                sizes.workgroup_size(entry_points.len(), &name, function)?
            }
            _ => None,
        };
        let count =
            globals.resources.len() + globals.push_blocks.len() + globals.shader_records.len();
        cx.spend(count * STEPS_PER_RESOURCE)?;
        entry_points.push(EntryPoint {
            name,
            function_name: cx.name(&cx.decorations(function)?)?,
            stage,
            resources: resource_uses(globals, &usage),
            push_block,
            references_push_block: push_block
                .is_some_and(|index| usage.is_referenced(globals.push_blocks[index].0)),
            payloads,
            shader_record: used_block(&globals.shader_records, &usage),
            inputs,
            outputs,
            workgroup_size,
            can_discard: usage.discards()
                || (stage == Stage::Fragment && usage.runs_unknown_code()),
        });
    }
    Ok(entry_points)
}

fn resource_uses(globals: &mut Globals, usage: &Usage<'_>) -> Vec<ResourceUse> {
    let mut uses = Vec::new();
    for (index, (id, resource)) in globals.resources.iter_mut().enumerate() {
        let Some(mut access) = usage.access(*id) else {
            continue;
        };
        if access.writes() && !resource.kind.can_be_written() {
            access = Access::Read;
        }
        resource.is_comparison |= resource.block.is_none() && usage.compares(*id);
        uses.push(ResourceUse {
            resource: index,
            access,
            is_referenced: usage.is_referenced(*id),
            sampling: usage.sampling(*id),
        });
    }
    uses
}

/// The block that an entry point uses. Vulkan allows only one; if the interface list names several,
/// the one that the code reads is chosen.
fn used_block(blocks: &[(Id, BlockVariable)], usage: &Usage<'_>) -> Option<usize> {
    let first = |wanted: fn(Access) -> bool| {
        blocks
            .iter()
            .position(|(id, _)| usage.access(*id).is_some_and(wanted))
    };
    first(Access::reads).or_else(|| first(|_| true))
}
