//! A pipeline's descriptor sets against its stages.

use crate::checks::set::{SetInfo, check_entry};
use crate::checks::structs::{Report, Reported};
use crate::checks::variants::note_users;
use crate::interface::{BindingInfo, EntryInfo};
use crate::types::const_fn::Arg::{Number, Text};
use crate::types::const_fn::Message;
use crate::{Program, Stages};

pub(super) const fn check_supplied(
    sets: &[&SetInfo],
    program: Program<'_>,
    report: &mut Report,
) -> Result<(), Reported> {
    each!(set in sets => if set.is_faulty { return Ok(()); });
    let mut rest = sets;
    while let [set, later @ ..] = rest {
        each!(other in later => if other.set == set.set {
            return explain_repeat(set, other, &mut report.message);
        });
        rest = later;
    }
    each!(index, entry in program.entries => {
        attempt!(check_entry(sets, &program.entry(index), report));
        let stage = Stages::of(entry.info.stage);
        // Bindings are sorted by set, so the set is looked up once for each.
        let mut supplied = None;
        each!(binding in entry.info.bindings => if binding.is_referenced && !matches!(supplied, Some(set) if set == binding.info.set) {
            let mut found = None;
            each!(set in sets => if set.set == binding.info.set { found = Some(*set); });
            if !matches!(found, Some(set) if set.stages.bits() & stage.bits() != 0) {
                return explain_unsupplied(found, entry.info, binding.info, &mut report.message);
            }
            supplied = Some(binding.info.set);
        });
    });
    Ok(())
}

const fn explain_repeat(a: &SetInfo, b: &SetInfo, message: &mut Message) -> Result<(), Reported> {
    let args = [Text(a.name()), Text(b.name()), Number(a.set as usize)];
    message.write("`{}` and `{}` are both set {}", &args);
    message.help("give the pipeline one struct for each set", &[]);
    Err(Reported)
}

/// `set` has the number of `binding`, but not the stage of `entry`.
const fn explain_unsupplied(
    set: Option<&SetInfo>,
    entry: &EntryInfo,
    binding: &BindingInfo,
    message: &mut Message,
) -> Result<(), Reported> {
    let args = [
        entry.label(),
        Text(binding.name),
        Number(binding.set as usize),
    ];
    message.write("{} uses `{}` of set {}, but ", &args);
    if let Some(set) = set {
        let name = Text(set.name());
        message.write(
            "no program of `{}` has a {} stage",
            &[name, Text(entry.stage.name())],
        );
        message.help(
            "add this pipeline's program to the `#[inlay(matches = …)]` of `{}`",
            &[name],
        );
    } else {
        message.write("the pipeline has no such set", &[]);
        message.help(
            "add a `ShaderSet` struct with the field `{}` to the pipeline's sets",
            &[args[1]],
        );
    }
    note_users(entry, binding, message);
    Err(Reported)
}
