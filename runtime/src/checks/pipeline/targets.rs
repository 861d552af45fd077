//! Color attachments against the outputs of the fragment stage.

use crate::checks::structs::{Reported, is_alike};
use crate::interface::{EntryInfo, VariableInfo, numeric_type};
use crate::types::const_fn::Arg::{Number, Text};
use crate::types::const_fn::Message;
use crate::{EntryPoint, Scalar, Stage};

/// A color attachment of a [`Pipeline`](crate::Pipeline), for the fragment output whose location is
/// its index. Its format stays a choice at run time, as a swapchain's is.
///
/// Where two outputs hold the same kind of number, each target must be [named](Self::named), so that
/// they cannot change places unnoticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    scalar: Option<Scalar>,
    name: Option<&'static str>,
}

impl Target {
    /// An attachment with a float, normalized or sRGB format.
    pub const FLOAT: Self = Self {
        scalar: Some(Scalar::F32),
        name: None,
    };
    /// An attachment with a signed integer format.
    pub const INT: Self = Self {
        scalar: Some(Scalar::I32),
        name: None,
    };
    /// An attachment with an unsigned integer format.
    pub const UINT: Self = Self {
        scalar: Some(Scalar::U32),
        name: None,
    };
    /// A location that has no output. With a name, it discards the output of that name.
    pub const UNUSED: Self = Self {
        scalar: None,
        name: None,
    };

    /// The same, for the output called `name`. Case and underscores are ignored.
    #[must_use]
    pub const fn named(self, name: &'static str) -> Self {
        Self {
            name: Some(name),
            ..self
        }
    }

    /// `F32`, `I32` or `U32`, or `None` if it is unused.
    pub const fn scalar(&self) -> Option<Scalar> {
        self.scalar
    }

    /// The name that it was given.
    pub const fn name(&self) -> Option<&'static str> {
        self.name
    }
}

/// The name of the constant for this kind of number.
pub(crate) const fn constant_for(scalar: Option<Scalar>) -> &'static str {
    match scalar {
        Some(Scalar::F32) => "FLOAT",
        Some(Scalar::I32) => "INT",
        Some(_) => "UINT",
        None => "UNUSED",
    }
}

pub(super) const fn check(
    targets: &[Target],
    entries: &[EntryPoint<'_>],
    message: &mut Message,
) -> Result<(), Reported> {
    let mut fragment = None;
    each!(entry in entries => if matches!(entry.info.stage, Stage::Fragment) { fragment = Some(entry.info); });
    if let Some(fragment) = fragment {
        each!(output in fragment.outputs => if output.index == 0 {
            let mut location = output.location as usize;
            while location < output.location as usize + output.vectors() as usize {
                attempt!(check_output(targets, location, output, fragment, message));
                location += 1;
            }
        });
    }
    each!(location, target in targets => if target.scalar.is_some() {
        if matches!(fragment, Some(fragment) if output_at(location, None, fragment)) {
            continue;
        }
        message.write("target {} is `Target::{}`, but ", &[Number(location), Text(constant_for(target.scalar))]);
        match fragment {
            Some(fragment) => message.write("{} has no output at location {}", &[fragment.label(), Number(location)]),
            None => message.write("the program has no fragment stage", &[]),
        }
        message.help("remove it, or make it `Target::UNUSED`", &[]);
        return Err(Reported);
    });
    Ok(())
}

const fn check_output(
    targets: &[Target],
    location: usize,
    output: &VariableInfo,
    fragment: &EntryInfo,
    message: &mut Message,
) -> Result<(), Reported> {
    let (scalar, name) = (numeric_type(output.scalar), name_of(output));
    let needs_name = !name.is_empty() && has_lookalike(output, fragment);
    let target = if location < targets.len() {
        Some(targets[location])
    } else {
        None
    };
    match target {
        None => message.write("the pipeline has no target {}", &[Number(location)]),
        Some(Target {
            name: Some(given), ..
        }) if !name.is_empty() && !output_at(location, Some(given), fragment) => {
            message.write("target {} is named `{}`", &[Number(location), Text(given)]);
        }
        Some(Target {
            scalar: None,
            name: Some(_),
        }) => return Ok(()),
        Some(Target { scalar: given, .. }) if !matches!(given, Some(given) if same!(given, scalar)) =>
        {
            message.write(
                "target {} is `Target::{}`",
                &[Number(location), Text(constant_for(given))],
            );
        }
        Some(Target { name: None, .. }) if needs_name => {
            message.write(
                "target {} has no name to tell it from another of its type",
                &[Number(location)],
            );
        }
        _ => return Ok(()),
    }
    let args = [
        fragment.label(),
        Text(output.name),
        Text(output.ty),
        Number(location),
    ];
    message.write(", but {} writes `{}` ({}) at location {}", &args);
    message.help(
        "give that attachment, as `Target::{}",
        &[Text(constant_for(Some(scalar)))],
    );
    if needs_name || (!name.is_empty() && matches!(target, Some(Target { name: Some(_), .. }))) {
        message.write(".named(\"{}\")", &[Text(name)]);
    }
    message.write("`", &[]);
    Err(Reported)
}

/// Empty if it has none. DXC calls an output by its semantic, which only repeats the location.
const fn name_of(output: &VariableInfo) -> &'static str {
    let name = output.short_name();
    match name.split_at_checked("SV_Target".len()) {
        Some((start, _)) if is_alike(start, "SV_Target") => "",
        _ if matches!(name.as_bytes(), [b'0'..=b'9', ..]) => "",
        _ => name,
    }
}

/// Whether an output covers `location`, and has `name` if that is given.
const fn output_at(location: usize, name: Option<&str>, fragment: &EntryInfo) -> bool {
    each!(output in fragment.outputs => {
        let start = output.location as usize;
        if start <= location && location - start < output.vectors() as usize && !matches!(name, Some(name) if !is_alike(name, name_of(output))) {
            return true;
        }
    });
    false
}

/// Whether an output at another location holds the same kind of number.
const fn has_lookalike(output: &VariableInfo, fragment: &EntryInfo) -> bool {
    each!(other in fragment.outputs => if other.location != output.location && same!(numeric_type(other.scalar), numeric_type(output.scalar)) {
        return true;
    });
    false
}
