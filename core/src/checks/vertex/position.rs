//! Which field feeds an input, in a module that names none.

use super::VertexBuffer;
use super::feed::Choice;
use crate::interface::VariableInfo;
use crate::types::layout::{Member, TypeLayout};

/// Fields without a `location` take the inputs that are left, in order.
///
/// Spare fields are the last ones only if no location is skipped: a compiler may have dropped an
/// input that nothing reads. So in any other case they leave the choice to the user.
pub(super) const fn choose(
    location: u32,
    inputs: &[VariableInfo],
    buffers: &[VertexBuffer],
) -> Option<Choice> {
    let (mut end, mut is_gapless) = (0, true);
    each!(input in inputs => {
        if !input.name.is_empty() {
            return None;
        }
        is_gapless &= input.location <= end;
        end = input.location.saturating_add(input.vectors().saturating_mul(input.locations_per_vector()));
    });
    if let Some(choice) = located(location, inputs, buffers) {
        return Some(choice);
    }

    let (mut rest, mut chosen, mut has_spare, mut has_located) = (inputs, None, false, false);
    each!(buffer, own in buffers => each!(index, field in own.fields => {
        has_located |= field.location.is_some();
        if field.location.is_some() || field.may_be_padding {
            continue;
        }
        while let [first, others @ ..] = rest && located(first.location, inputs, buffers).is_some() {
            rest = others;
        }
        let (taken, part) = take(field, rest, location);
        has_spare |= taken.is_empty();
        each!(input in taken => if input.location == location {
            chosen = Some(Choice { buffer, index, part });
        });
        rest = rest.split_at(taken.len()).1;
    }));
    if has_spare && (has_located || !is_gapless) {
        None
    } else {
        chosen
    }
}

/// The field that takes the input at `location` by a `location` of its own.
const fn located(
    location: u32,
    inputs: &[VariableInfo],
    buffers: &[VertexBuffer],
) -> Option<Choice> {
    each!(buffer, own in buffers => each!(index, field in own.fields => if let Some(start) = field.location {
        let mut rest = inputs;
        while let [first, others @ ..] = rest && first.location != start {
            rest = others;
        }
        let (taken, part) = take(field, rest, location);
        each!(input in taken => if input.location == location {
            return Some(Choice { buffer, index, part });
        });
    }));
    None
}

/// The first of `inputs`, which `field` feeds. If they are the vectors of a matrix that lost its
/// type, also the index of the one at `location`.
const fn take<'a>(
    field: &Member,
    inputs: &'a [VariableInfo],
    location: u32,
) -> (&'a [VariableInfo], Option<usize>) {
    let [first, ..] = inputs else {
        return (inputs, None);
    };
    if let Some(vectors) = field.layout.unwrapped().sequence()
        && !matches!(vectors.element.unwrapped(), TypeLayout::Scalar(_))
        && let Some((taken @ [_, ..], _)) = inputs.split_at_checked(vectors.len)
        && are_columns(taken, first)
    {
        let part = location.saturating_sub(first.location) / first.locations_per_vector();
        return (taken, Some(part as usize));
    }
    // Inputs that share a location are components of one attribute.
    let mut count = 0;
    each!(input in inputs => count += (input.location == first.location) as usize);
    (inputs.split_at(count).0, None)
}

/// Whether all are vectors like `first`, one after another.
const fn are_columns(inputs: &[VariableInfo], first: &VariableInfo) -> bool {
    each!(index, input in inputs => {
        let distance = (input.location - first.location) as usize;
        if input.vectors() != 1
            || input.array_len != 0
            || input.components != first.components
            || distance != index * first.locations_per_vector() as usize
        {
            return false;
        }
    });
    true
}
