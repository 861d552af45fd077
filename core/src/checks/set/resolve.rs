//! Which binding each field of a set stands for, and whether any binding lacks a field.

use super::{FieldBinding, FieldInfo, Programs, SetDeclaration, SetInfo, attributes, fit};
use crate::checks::link::{check_aliases, share_a_descriptor};
use crate::checks::structs::{Report, Reported, initial, is_alike};
use crate::interface::{BindingInfo, EntryInfo};
use crate::types::const_fn::Arg::{Number, Text};
use crate::types::const_fn::{Message, same_text};
use crate::{DescriptorKind, EntryPoint, Stages};

/// The outcome for a set of `N` fields.
#[doc(hidden)]
pub struct Resolution<const N: usize> {
    bindings: [FieldBinding; N],
    stages: Stages,
    pub report: Option<Report>,
}

impl<const N: usize> Resolution<N> {
    pub const fn info(&self, declared: &SetDeclaration, programs: fn() -> Programs) -> SetInfo<'_> {
        let set = if N == 0 { 0 } else { self.bindings[0].info.set };
        SetInfo {
            name: declared.name,
            fields: declared.fields,
            programs,
            bindings: &self.bindings,
            set,
            stages: self.stages,
            is_faulty: N == 0 || self.report.is_some(),
        }
    }
}

/// For `#[derive(ShaderSet)]`, which gives no fields if it has an error of its own.
pub const fn resolve_set<const N: usize>(declared: &SetDeclaration) -> Resolution<N> {
    let unknown = FieldBinding {
        info: &BindingInfo::EMPTY,
        source: Text(""),
        kind: DescriptorKind::Other,
        initial: 0,
    };
    let mut resolution = Resolution {
        bindings: [unknown; N],
        stages: Stages::NONE,
        report: None,
    };
    let mut report = Report::new();
    if N > 0 && resolve(declared, &mut resolution, &mut report).is_err() {
        resolution.report = Some(report);
    }
    resolution
}

/// Runs `$body` for every binding that the programs of `$set` declare, used or not.
macro_rules! each_declaration {
    ($entry:ident, $binding:ident in $set:expr => $body:expr) => {
        each!(program in $set.programs => each!($entry in *program => {
            each!(list in &[$entry.info.bindings, $entry.info.unused] => each!($binding in *list => $body))
        }))
    };
}

const fn resolve<const N: usize>(
    declared: &SetDeclaration,
    resolution: &mut Resolution<N>,
    report: &mut Report,
) -> Result<(), Reported> {
    each!(index, field in declared.fields => {
        report.field = Some(index);
        let Some(found) = locate(declared, field) else {
            explain_unknown(declared, field, &mut report.message);
            return Err(Reported);
        };
        resolution.bindings[index] = found;
        each!(earlier, other in resolution.bindings.split_at(index).0 => {
            attempt!(check_apart(declared, (earlier, other), (index, &found), &mut report.message));
        });
    });
    each!(program in declared.programs => each!(entry in *program => {
        resolution.stages = resolution.stages.union(Stages::of(entry.info.stage));
    }));
    let set = resolution.info(declared, no_programs);
    each!(program in declared.programs => each!(entry in *program => attempt!(check_entry(&[&set], entry, report))));
    attempt!(attributes::check(&set, report));
    each!(index, field in declared.fields => {
        report.field = Some(index);
        if field.aliased && check_aliases(declared.programs, Some(set.bindings[index].info.key()), &mut report.message).is_err() {
            return Err(Reported);
        }
    });
    Ok(())
}

fn no_programs() -> Programs {
    &[]
}

/// An exact name wins over one that differs in case and underscores.
const fn locate(declared: &SetDeclaration, field: &FieldInfo) -> Option<FieldBinding> {
    let mut found = None;
    'search: {
        each_declaration!(entry, binding in declared => {
            let (info, entry) = (binding.info, entry.info);
            let is_candidate = match field.binding {
                Some(given) => given.info.key() == info.key(),
                None => is_alike(field.name, info.name),
            };
            let is_exact = is_candidate && match field.binding {
                Some(given) => same_text(given.info.name, info.name) && same!(given.info.kind, info.kind),
                None => same_text(field.name, info.name),
            };
            if is_exact || (is_candidate && found.is_none()) {
                found = Some(FieldBinding { info, source: entry.label(), kind: info.kind, initial: initial(info.name) });
            }
            if is_exact {
                break 'search;
            }
        });
    }
    let Some(mut found) = found else { return None };
    if !field.ty.can_be(found.kind) && field.ty.can_be(DescriptorKind::CombinedImageSampler) {
        each_declaration!(_entry, other in declared => {
            let kind = other.info.kind;
            if other.info.key() == found.info.key() && !same!(kind, found.info.kind) && share_a_descriptor(kind, found.info.kind) {
                found.kind = DescriptorKind::CombinedImageSampler;
            }
        });
    }
    Some(found)
}

const fn explain_unknown(declared: &SetDeclaration, field: &FieldInfo, message: &mut Message) {
    let args = [
        Text(declared.name),
        Text(field.field),
        Text(declared.name),
        Text(field.name),
    ];
    message.write(
        "`{}::{}` stands for nothing: no program of `{}` declares a binding `{}`",
        &args,
    );
    each_declaration!(entry, binding in declared => if field.ty.can_be(binding.info.kind) && is_orphan(declared, binding.info) {
        let name = Text(binding.info.name);
        return message.help("if it is `{}` in {}, rename it or add `#[inlay(rename = \"{}\")]`", &[name, entry.info.label(), name]);
    });
    message.help(
        "remove it, or add the program that has it to `#[inlay(matches = …)]`",
        &[],
    );
}

/// Whether `binding` has no field, though its set is that of the other fields.
const fn is_orphan(declared: &SetDeclaration, binding: &BindingInfo) -> bool {
    each!(field in declared.fields => if let Some(found) = locate(declared, field)
        && (found.info.set != binding.set || found.info.binding == binding.binding) {
        return false;
    });
    true
}

/// Two fields must be at two bindings of one set.
const fn check_apart(
    declared: &SetDeclaration,
    a: (usize, &FieldBinding),
    b: (usize, &FieldBinding),
    message: &mut Message,
) -> Result<(), Reported> {
    let is_one_set = a.1.info.set == b.1.info.set;
    if is_one_set && a.1.info.binding != b.1.info.binding {
        return Ok(());
    }
    write_field_place(declared.name, &declared.fields[b.0], b.1, message);
    message.write(if is_one_set { ", and " } else { ", but " }, &[]);
    write_field_place(declared.name, &declared.fields[a.0], a.1, message);
    message.help(
        match is_one_set {
            true => "a binding has one field: remove one, or give one of them another binding",
            false => "a struct is one set: move the field to the struct of its set, or the binding to this set",
        },
        &[],
    );
    Err(Reported)
}

const fn write_field_place(
    holder: &str,
    field: &FieldInfo,
    found: &FieldBinding,
    message: &mut Message,
) {
    let (set, number) = (
        Number(found.info.set as usize),
        Number(found.info.binding as usize),
    );
    let args = [Text(holder), Text(field.field), set, number, found.source];
    message.write("`{}::{}` is at set {}, binding {} in {}", &args);
}

/// Whether each of `sets` supplies all that `entry` uses of it.
pub(crate) const fn check_entry(
    sets: &[&SetInfo<'_>],
    entry: &EntryPoint<'_>,
    report: &mut Report,
) -> Result<(), Reported> {
    each!(list in &[entry.info.bindings, entry.info.unused] => each!(binding in *list => {
        let info = binding.info;
        let initial = initial(info.name);
        each!(set in sets => {
            let index = if info.set == set.set { set.field_at(info) } else { None };
            let is_named = matches!(index, Some(index) if is_alike(set.bindings[index].info.name, info.name));
            if !is_named {
                each!(index, own in set.bindings => if own.initial == initial {
                    attempt!(check_not_moved(set, index, entry.info, info, report));
                });
            }
            match index {
                // Slang gives one name to all the types that a heap is seen as.
                Some(index) if binding.is_referenced || (is_named && !(set.fields[index].binding.is_some() && binding.is_array())) => {
                    report.field = Some(index);
                    attempt!(fit::check_field(set, index, entry, binding, report));
                }
                None if binding.is_referenced && info.set == set.set => return explain_missing(set, entry.info, info, report),
                _ => {}
            }
        });
    }));
    Ok(())
}

const fn explain_missing(
    set: &SetInfo<'_>,
    entry: &EntryInfo,
    binding: &BindingInfo,
    report: &mut Report,
) -> Result<(), Reported> {
    let (holder, name) = (Text(set.name), Text(binding.name));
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
    each!(field in set.fields => needs_binding |= is_alike(field.name, binding.name));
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

/// Refuses a `binding` that has the name of the field at `index`, and another place.
const fn check_not_moved(
    set: &SetInfo<'_>,
    index: usize,
    entry: &EntryInfo,
    binding: &BindingInfo,
    report: &mut Report,
) -> Result<(), Reported> {
    let own = &set.bindings[index];
    if !is_alike(own.info.name, binding.name)
        || set.fields[index].binding.is_some()
        || declares(entry, own.info)
    {
        return Ok(());
    }
    write_field_place(set.name, &set.fields[index], own, &mut report.message);
    let args = [
        entry.label(),
        Text(binding.name),
        Number(binding.set as usize),
        Number(binding.binding as usize),
    ];
    report
        .message
        .write(", but {} has `{}` at set {}, binding {}", &args);
    report.message.help(
        "give it one place in both; if they are two things, give each a field with `#[inlay(binding = …)]`",
        &[],
    );
    report.field = Some(index);
    Err(Reported)
}

/// Whether `entry` has a binding of this name at this place, as it can beside a namesake.
const fn declares(entry: &EntryInfo, wanted: &BindingInfo) -> bool {
    each!(list in &[entry.bindings, entry.unused] => each!(own in *list => {
        if own.info.key() == wanted.key() && is_alike(own.info.name, wanted.name) {
            return true;
        }
    }));
    false
}
