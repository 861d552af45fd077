//! A pipeline's descriptor sets against its stages.

use crate::checks::set::{SetInfo, check_entry};
use crate::checks::structs::{Report, Reported};
use crate::interface::each_declared;
use crate::types::const_fn::Arg::{Number, Text};
use crate::types::const_fn::Message;
use crate::{EntryPoint, Program};

pub(super) const fn check_supplied(
    sets: &[&SetInfo],
    program: Program<'_>,
    report: &mut Report,
) -> Result<(), Reported> {
    if is_any_faulty(sets) {
        return Ok(());
    }
    each!(index, set in sets => if let Some(earlier) = numbered(sets.split_at(index).0, set.set) {
        let args = [Text(earlier.name()), Text(set.name()), Number(set.set as usize)];
        report.message.write("`{}` and `{}` are both set {}", &args);
        report.message.help("give the pipeline one struct for each set", &[]);
        return Err(Reported);
    });
    each!(index, entry in program.entries => {
        attempt!(check_entry(sets, &program.entry(index), report));
        each!(binding in entry.info.bindings => if binding.is_referenced {
            let (message, set) = (&mut report.message, numbered(sets, binding.info.set));
            if matches!(set, Some(set) if set.stages.contains(entry.info.stage)) {
                continue;
            }
            let args = [entry.info.label(), Text(binding.info.name), Number(binding.info.set as usize)];
            message.write("{} uses `{}` of set {}, but ", &args);
            if let Some(set) = set {
                let name = Text(set.name());
                message.write("no program of `{}` has a {} stage", &[name, Text(entry.info.stage.name())]);
                message.help("add this pipeline's program to the `#[inlay(matches = …)]` of `{}`", &[name]);
            } else {
                message.write("the pipeline has no such set", &[]);
                message.help("add a `ShaderSet` struct with the field `{}` to the pipeline's sets", &[args[1]]);
            }
            return Err(Reported);
        });
    });
    Ok(())
}

pub(super) const fn check_wanted(
    sets: &[&SetInfo],
    entries: &[EntryPoint<'_>],
    message: &mut Message,
) -> Result<(), Reported> {
    each!(set in sets => if !set.is_faulty && !is_declared(set, entries) {
        let name = Text(set.name());
        message.write("the pipeline is given `{}` as set {}, but its program declares none of those bindings", &[name, Number(set.set as usize)]);
        message.help("remove `{}` from the pipeline's sets", &[name]);
        return Err(Reported);
    });
    Ok(())
}

const fn is_any_faulty(sets: &[&SetInfo]) -> bool {
    each!(set in sets => if set.is_faulty { return true; });
    false
}

const fn numbered<'a>(sets: &[&'a SetInfo], number: u32) -> Option<&'a SetInfo> {
    each!(set in sets => if set.set == number { return Some(set); });
    None
}

const fn is_declared(set: &SetInfo, entries: &[EntryPoint<'_>]) -> bool {
    each!(entry in entries => each_declared!(binding in entry.info => {
        if binding.info.set == set.set && set.field_at(binding.info).is_some() { return true; }
    }));
    false
}
