//! Which stages go together, and whether each one's inputs are fed by the one before.

use super::ErrorKind;
use crate::EntryPoint;
use crate::interface::{EntryInfo, VariableInfo};
use crate::types::const_fn::Arg::{self, Number, Text};
use crate::types::const_fn::Message;
use crate::types::const_fn::same_text;
use spirv_inlay_reflect::Stage;

pub(super) const fn check(
    entries: &[EntryPoint<'_>],
    message: &mut Message,
) -> Result<(), ErrorKind> {
    // Only ray-tracing stages come in numbers, and any of those go together.
    each!(index, entry in entries => if rank(entry.info.stage).is_some() || matches!(entry.info.stage, Stage::Compute) {
        each!(earlier in entries.split_at(index).0 => attempt!(check_pair(earlier.info, entry.info, message)));
    });
    each!(entry in entries => if let Some(producer) = stage_before(entry.info, entries) {
        each!(input in entry.info.inputs => attempt!(check_input(input, entry.info, producer, message)));
    });
    Ok(())
}

const fn check_pair(a: &EntryInfo, b: &EntryInfo, message: &mut Message) -> Result<(), ErrorKind> {
    let (first, second) = (a.label(), b.label());
    let (stage, other) = (Text(a.stage.name()), Text(b.stage.name()));
    if same!(a.stage, b.stage) {
        message.write(
            "the {} stage is given twice, by {} and by {}",
            &[stage, first, second],
        );
        message.help("link each pipeline as a `Program` of its own", &[]);
        return Err(ErrorKind::RepeatedStage);
    }
    if (is_mesh(a.stage) && is_primitive(b.stage)) || (is_primitive(a.stage) && is_mesh(b.stage)) {
        message.write(
            "the {} stage of {} and the {} stage of {} cannot be in one pipeline",
            &[stage, first, other, second],
        );
        return Err(ErrorKind::IncompatibleStages);
    }
    Ok(())
}

const fn is_mesh(stage: Stage) -> bool {
    matches!(stage, Stage::Task | Stage::Mesh)
}

const fn is_primitive(stage: Stage) -> bool {
    matches!(rank(stage), Some(0..=3))
}

/// A graphics stage's position in the pipeline.
const fn rank(stage: Stage) -> Option<u8> {
    Some(match stage {
        Stage::Vertex => 0,
        Stage::TessellationControl => 1,
        Stage::TessellationEvaluation => 2,
        Stage::Geometry => 3,
        Stage::Task => 4,
        Stage::Mesh => 5,
        Stage::Fragment => 6,
        _ => return None,
    })
}

/// The name of `entry` in messages: its file, or its stage if `other` is from the same file.
pub(crate) const fn stage_label(entry: &EntryInfo, other: &EntryInfo) -> Arg<'static> {
    const BY_RANK: [&str; 7] = [
        "the vertex stage",
        "the tessellation control stage",
        "the tessellation evaluation stage",
        "the geometry stage",
        "the task stage",
        "the mesh stage",
        "the fragment stage",
    ];
    match rank(entry.stage) {
        Some(rank) if same_text(entry.module.source, other.module.source) => {
            Arg::Shader(BY_RANK[rank as usize], entry.module.rust_module)
        }
        _ => entry.label(),
    }
}

pub(crate) const fn stage_before<'a>(
    consumer: &EntryInfo,
    entries: &[EntryPoint<'a>],
) -> Option<&'a EntryInfo> {
    let Some(own) = rank(consumer.stage) else {
        return None;
    };
    let (mut best, mut best_rank) = (None, 0);
    each!(entry in entries => if let Some(rank) = rank(entry.info.stage) && rank < own && rank >= best_rank {
        (best, best_rank) = (Some(entry.info), rank);
    });
    best
}

const fn check_input(
    input: &VariableInfo,
    consumer: &EntryInfo,
    producer: &EntryInfo,
    message: &mut Message,
) -> Result<(), ErrorKind> {
    let (own, source) = (
        stage_label(consumer, producer),
        stage_label(producer, consumer),
    );
    each!(output in producer.outputs => {
        if output.location == input.location && output.component == input.component {
            let is_same_type = has_same_type(input, output);
            if is_same_type && input.per_primitive == output.per_primitive {
                return Ok(());
            }
            describe(message, input, own);
            if is_same_type {
                let (ours, theirs) = if input.per_primitive { ("primitive", "vertex") } else { ("vertex", "primitive") };
                message.write(" for each {}, but the output `{}` in {} is for each {}", &[Text(ours), Text(output.name), source, Text(theirs)]);
                message.help("declare both `perprimitiveEXT`, or neither", &[]);
                return Err(ErrorKind::VariableType);
            }
            message.write(", but the output `{}` in {} is {}", &[Text(output.name), source, Text(output.ty)]);
            if !same_text(input.name, output.name) && suggest_namesake(input, producer, message) {
                return Err(ErrorKind::VariableType);
            }
            if input.patch != output.patch {
                message.help("one is `patch` and the other is not: declare both alike", &[]);
            } else {
                message.help("give both the same type", &[]);
            }
            return Err(ErrorKind::VariableType);
        }
    });

    describe(message, input, own);
    message.write(", but {} has no output that starts there", &[source]);
    if !suggest_namesake(input, producer, message) {
        message.help(
            "add that output to the {} stage, or remove the input",
            &[Text(producer.stage.name())],
        );
    }
    Err(ErrorKind::MissingOutput)
}

/// Points at the output of the input's name, if there is one.
const fn suggest_namesake(
    input: &VariableInfo,
    producer: &EntryInfo,
    message: &mut Message,
) -> bool {
    each!(output in producer.outputs => if !input.name.is_empty() && same_text(output.name, input.name) {
        message.help("put the input where that stage has `{}`, at ", &[Text(output.name)]);
        place(message, output);
        return true;
    });
    false
}

const fn has_same_type(a: &VariableInfo, b: &VariableInfo) -> bool {
    a.scalar as u8 == b.scalar as u8
        && a.components == b.components
        && a.columns == b.columns
        && a.array_len == b.array_len
        && a.patch == b.patch
}

const fn describe(message: &mut Message, variable: &VariableInfo, source: Arg<'_>) {
    let args = [Text(variable.name), source, Text(variable.ty)];
    message.write("the input `{}` in {} is {} at ", &args);
    place(message, variable);
}

const fn place(message: &mut Message, variable: &VariableInfo) {
    message.write("location {}", &[Number(variable.location as usize)]);
    if variable.component != 0 {
        message.write(", component {}", &[Number(variable.component as usize)]);
    }
}
