//! Color attachments against the outputs of the fragment stage.

use crate::checks::structs::{Reported, is_alike};
use crate::interface::{EntryInfo, VariableInfo, numeric_type};
use crate::types::const_fn::Arg::{Number, Text};
use crate::types::const_fn::Message;
use crate::{EntryPoint, Scalar, Stage};

/// How many targets a message spells out. Devices have no more than this.
const MOST_SUGGESTED: usize = 8;

/// A color attachment of a [`Pipeline`](crate::Pipeline), for the fragment output whose location is
/// its index. Its format stays a choice at run time, as a swapchain's is.
///
/// Where two outputs hold the same kind of number, each target must be [named](Self::named), so that
/// they cannot change places unnoticed: `&[Target::FLOAT.named("color"), Target::FLOAT.named("glow")]`.
/// A depth or stencil attachment is not a target.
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

    /// The kind of number that it holds: `F32`, `I32` or `U32`, whatever its format's width. `None` if
    /// it is unused.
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
    let (mut fragment, mut union) = (None, None);
    each!(entry in entries => if matches!(entry.info.stage, Stage::Fragment) {
        (fragment, union) = (Some(entry.info), Some(entry.union()));
    });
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
        // The adapters mask a target in the variants that do not write it.
        if matches!(union, Some(union) if output_at(location, None, union)) {
            continue;
        }
        message.write("target {} is `Target::{}`, but ", &[Number(location), Text(constant_for(target.scalar))]);
        match fragment {
            Some(fragment) => message.write("{} has no output at location {}", &[fragment.label(), Number(location)]),
            None => message.write("the program has no fragment stage", &[]),
        }
        message.help("make it `Target::UNUSED`", &[]);
        // Any other would take the later targets with it.
        if location + 1 == targets.len() {
            message.write(", or remove it", &[]);
        }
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
    let target = if location < targets.len() {
        Some(targets[location])
    } else {
        None
    };
    // A new output is the better headline than the names that it makes necessary.
    let mut lacks_target = false;
    each!(other in fragment.outputs => lacks_target |= other.index == 0 && other.location as usize >= targets.len());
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
        Some(Target { name: None, .. }) if needs_name(output, fragment) && !lacks_target => {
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
    suggest(targets, fragment, message);
    Err(Reported)
}

/// Spells all targets, since two that changed places, or lack names, cannot be mended one by one.
const fn suggest(given: &[Target], fragment: &EntryInfo, message: &mut Message) {
    message.help("give the attachments as `&[", &[]);
    let (mut location, mut end) = (0, 0);
    each!(output in fragment.outputs => if output.location as usize >= end {
        end = output.location as usize + output.vectors() as usize;
    });
    while location < end && location < MOST_SUGGESTED {
        let mut target = Target::UNUSED;
        each!(output in fragment.outputs => if output.index == 0 && covers(output, location) {
            target.scalar = Some(numeric_type(output.scalar));
            target.name = if needs_name(output, fragment) { Some(name_of(output)) } else { None };
            each!(own in given => if matches!(own.name, Some(name) if is_alike(name, name_of(output))) {
                target.name = own.name;
                target.scalar = if own.scalar.is_some() { target.scalar } else { None };
            });
        });
        let separator = if location == 0 { "" } else { ", " };
        message.write(
            "{}Target::{}",
            &[Text(separator), Text(constant_for(target.scalar))],
        );
        if let Some(name) = target.name {
            message.write(".named(\"{}\")", &[Text(name)]);
        }
        location += 1;
    }
    message.write(if location < end { ", …]`" } else { "]`" }, &[]);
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
pub(crate) const fn output_at(location: usize, name: Option<&str>, fragment: &EntryInfo) -> bool {
    each!(output in fragment.outputs => {
        if covers(output, location) && !matches!(name, Some(name) if !is_alike(name, name_of(output))) {
            return true;
        }
    });
    false
}

const fn covers(output: &VariableInfo, location: usize) -> bool {
    let start = output.location as usize;
    start <= location && location - start < output.vectors() as usize
}

const fn needs_name(output: &VariableInfo, fragment: &EntryInfo) -> bool {
    !name_of(output).is_empty() && has_lookalike(output, fragment)
}

/// Whether an output at another location holds the same kind of number.
const fn has_lookalike(output: &VariableInfo, fragment: &EntryInfo) -> bool {
    each!(other in fragment.outputs => if other.location != output.location && same!(numeric_type(other.scalar), numeric_type(output.scalar)) {
        return true;
    });
    false
}
