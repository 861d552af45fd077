//! Finds varyings that have changed places. Vulkan matches them by location alone, so they link.

use crate::EntryPoint;
use crate::checks::link::{stage_before, stage_label};
use crate::checks::structs::{Reported, is_alike};
use crate::interface::VariableInfo;
use crate::types::const_fn::Arg::{Number, Text};
use crate::types::const_fn::{Message, is_suffix};

pub(super) const fn check(
    entries: &[EntryPoint<'_>],
    message: &mut Message,
) -> Result<(), Reported> {
    each!(consumer in entries => if let Some(producer) = stage_before(consumer.info, entries) {
        each!(input in consumer.info.inputs => if let Some(output) = moved_output(input, producer.outputs) {
            let args = [Text(input.name), stage_label(consumer.info, producer), Number(input.location as usize)];
            message.write("the input `{}` in {} is at location {}", &args);
            write_component(input, message);
            let args = [Text(output.name), stage_label(producer, consumer.info), Number(output.location as usize)];
            message.write(", but the output `{}` in {} is at location {}", &args);
            write_component(output, message);
            message.help("give both the same location; if they are two things, rename one", &[]);
            return Err(Reported);
        });
    });
    Ok(())
}

const fn write_component(variable: &VariableInfo, message: &mut Message) {
    if variable.component != 0 {
        message.write(", component {}", &[Number(variable.component as usize)]);
    }
}

/// An output with the name of `input`, if the one at its location has another.
const fn moved_output<'a>(
    input: &VariableInfo,
    outputs: &'a [VariableInfo],
) -> Option<&'a VariableInfo> {
    let name = bare_name(input);
    each!(is_in_place in &[true, false] => each!(output in outputs => {
        if (output.location == input.location && output.component == input.component) == *is_in_place && is_alike(bare_name(output), name) {
            return if *is_in_place { None } else { Some(output) };
        }
    }));
    None
}

/// `Normal` of `inNormal` and `outNormal`, and `uv` of `uv_in` and `uv_out`.
const fn bare_name(variable: &VariableInfo) -> &'static str {
    let name = variable.short_name();
    match name.as_bytes() {
        [b'i', b'n', b'_' | b'A'..=b'Z', ..] => name.split_at(2).1,
        [b'o', b'u', b't', b'_' | b'A'..=b'Z', ..] => name.split_at(3).1,
        _ => {
            each!(suffix in &["_in", "In", "_out", "Out"] => if is_suffix(suffix, name) {
                return name.split_at(name.len() - suffix.len()).0;
            });
            name
        }
    }
}
