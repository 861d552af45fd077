//! Whether sets have a fitting field for each binding that an entry point uses.

use super::{FieldBinding, SetInfo, fit};
use crate::EntryPoint;
use crate::checks::structs::{Report, Reported};
use crate::checks::variants::note_users;
use crate::interface::{BindingInfo, EntryInfo, each_declared};
use crate::types::const_fn::Arg::{Number, Text};
use crate::types::const_fn::Message;

/// Whether each of `sets` supplies all that `entry` uses of it.
pub(crate) const fn check_entry(
    sets: &[&SetInfo],
    entry: &EntryPoint<'_>,
    report: &mut Report,
) -> Result<(), Reported> {
    each_declared!(binding in entry.info => {
        let info = binding.info;
        let (number, name) = (info.binding, info.hash.loose);
        each!(set in sets => {
            let (is_its_set, mut in_place, mut has_namesake) = (info.set == set.set, None, false);
            each!(own in &set.bindings => if is_its_set && own.number == number {
                in_place = Some(own);
            } else if own.name == name {
                has_namesake = true;
            });
            let is_named = matches!(in_place, Some(own) if own.name == name);
            let result = match in_place {
                _ if has_namesake && !is_named && check_not_moved(set, entry.info, info, report).is_err() => Err(Reported),
                Some(own) if fit::is_plain_fit(own, info) => continue,
                // Slang gives one name to all the types that a heap is seen as.
                Some(own) if binding.is_referenced || (is_named && !(own.field.get().binding.is_some() && binding.is_array())) => {
                    report.field = set.field_at(info);
                    fit::check_field(set.name(), own, entry, binding, report)
                }
                None if binding.is_referenced && is_its_set => explain_missing(set, entry.info, info, report),
                _ => continue,
            };
            if result.is_err() {
                note_users(entry.info, info, &mut report.message);
                return result;
            }
        });
    });
    Ok(())
}

const fn explain_missing(
    set: &SetInfo,
    entry: &EntryInfo,
    binding: &BindingInfo,
    report: &mut Report,
) -> Result<(), Reported> {
    let (holder, name) = (Text(set.name()), Text(binding.name));
    let args = [
        holder,
        name,
        Text(binding.kind.name()),
        entry.label(),
        Number(binding.set as usize),
        Number(binding.binding as usize),
    ];
    report.message.write(
        "`{}` has no field for `{}` ({}), which {} uses at set {}, binding {}",
        &args,
    );
    // A field of that name stands for a namesake at another place.
    let mut needs_binding = false;
    each!(own in &set.bindings => needs_binding |= own.field.get().hash.loose == binding.hash.loose);
    match needs_binding {
        true => report.message.help(
            "add a field with `#[inlay(binding = …)]` to `{}`",
            &[holder],
        ),
        false => report
            .message
            .help("add a field `{}` to `{}`", &[name, holder]),
    }
    report.field = None;
    Err(Reported)
}

/// Refuses a `binding` that has the name of a field of `set`, and another place.
const fn check_not_moved(
    set: &SetInfo,
    entry: &EntryInfo,
    binding: &BindingInfo,
    report: &mut Report,
) -> Result<(), Reported> {
    each!(index, own in &set.bindings => if own.name == binding.hash.loose
        && own.field.get().binding.is_none()
        && !declares(entry, own.info.get())
    {
        write_field_place(set.name(), own, &mut report.message);
        let args = [entry.label(), Text(binding.name), Number(binding.set as usize), Number(binding.binding as usize)];
        report.message.write(", but {} has `{}` at set {}, binding {}", &args);
        report.message.help(
            "give it one place in both; if they are two things, give each a field with `#[inlay(binding = …)]`",
            &[],
        );
        report.field = Some(index);
        return Err(Reported);
    });
    Ok(())
}

/// Whether `entry` has a binding of this name at this place, as it can beside a namesake.
const fn declares(entry: &EntryInfo, wanted: &BindingInfo) -> bool {
    each_declared!(own in entry => if own.info.hash.loose == wanted.hash.loose && own.info.key() == wanted.key() {
        return true;
    });
    false
}

pub(super) const fn write_field_place(holder: &str, own: &FieldBinding, message: &mut Message) {
    let args = [
        Text(holder),
        Text(own.field.get().field),
        Number(own.info.get().set as usize),
        Number(own.number as usize),
        own.entry.get().label(),
    ];
    message.write("`{}::{}` is at set {}, binding {} in {}", &args);
}
