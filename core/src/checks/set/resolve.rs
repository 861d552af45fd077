//! Which binding each field of a set stands for.
//!
//! rustc interprets this for every set. Before it runs a function it evaluates all the constants in
//! it, so the messages are in functions of their own, which a right set never calls.

use super::supply::write_field_place;
use super::{FieldBinding, FieldInfo, FieldLen, Programs, SetDeclaration, SetInfo, ShaderSet};
use super::{attributes, check_entry, fit};
use crate::checks::link::{check_aliases, each_entry, share_a_descriptor};
use crate::checks::structs::{Report, Reported};
use crate::interface::{BindingInfo, each_declared};
use crate::types::const_fn::Arg::Text;
use crate::types::const_fn::{Message, Shallow};
use crate::{DescriptorKind, Stages};
use core::marker::PhantomData;

/// The set `S`, which has `N` fields: none, if the derive has an error of its own.
#[doc(hidden)]
pub struct Resolved<S, const N: usize>(PhantomData<S>);

impl<S: ShaderSet, const N: usize> Resolved<S, N> {
    /// rustc evaluates a derive's constants again whenever lines move above it. This one has no span
    /// in the user's file, so the incremental cache keeps it while `S::DECLARED` has the same value.
    pub const INFO: &'static SetInfo = &resolve_set::<N>(S::DECLARED, &mut Report::new());
}

/// What is wrong with `set`, if anything. The `SetInfo` has no message, which would end up in the binary.
pub const fn explain_set<const N: usize>(set: &SetInfo) -> Option<Report> {
    if !set.is_faulty {
        return None;
    }
    let mut report = Report::new();
    resolve_set::<N>(set.declared.get(), &mut report);
    Some(report)
}

const fn resolve_set<const N: usize>(
    declared: &'static SetDeclaration,
    report: &mut Report,
) -> SetInfo<[FieldBinding; N]> {
    let mut set = SetInfo {
        declared: Shallow::new(declared),
        set: 0,
        stages: Stages::NONE,
        is_faulty: true,
        bindings: [FieldBinding::UNKNOWN; N],
    };
    set.is_faulty = N == 0 || matches!(resolve(declared, &mut set, report), Err(Reported));
    set
}

/// Runs `$body` for every binding that the programs of `$set` declare, used or not.
macro_rules! each_declaration {
    ($entry:ident, $binding:ident in $programs:expr => $body:expr) => {
        each_entry!($entry in $programs => each_declared!($binding in $entry.info => $body))
    };
}

const fn resolve(
    declared: &'static SetDeclaration,
    set: &mut SetInfo,
    report: &mut Report,
) -> Result<(), Reported> {
    let (programs, mut has_attributes) = (declared.programs.get(), false);
    each!(index, field in declared.fields => {
        report.field = Some(index);
        let Some((found, number)) = locate(programs, field) else {
            return explain_unknown(declared, field, &mut report.message);
        };
        if index == 0 {
            set.set = number;
        }
        let mut earlier = 0;
        while earlier < index {
            if number != set.set || set.bindings[earlier].number == found.number {
                return explain_clash(declared, &set.bindings[earlier], &found, &mut report.message);
            }
            earlier += 1;
        }
        set.bindings[index] = found;
        has_attributes |= field.has_attributes || !matches!(field.ty.len, FieldLen::One);
    });
    each_entry!(entry in programs => {
        set.stages = set.stages.union(Stages::of(entry.info.stage));
        attempt!(check_entry(&[set], entry, report));
    });
    if has_attributes {
        attempt!(attributes::check(set, report));
        each!(index, own in &set.bindings => if own.field.get().aliased {
            report.field = Some(index);
            if check_aliases(programs, Some(own.info.get().key()), &mut report.message).is_err() {
                return Err(Reported);
            }
        });
    }
    Ok(())
}

/// The field's binding, and the number of its set. An exact name wins over one that differs in case
/// and underscores.
const fn locate(programs: Programs, field: &'static FieldInfo) -> Option<(FieldBinding, u32)> {
    let mut found = None;
    'search: {
        each_declaration!(entry, binding in programs => {
            let info = binding.info;
            let is_exact = match &field.binding {
                None if info.hash.loose == field.hash.loose => info.hash.exact == field.hash.exact,
                Some(given) if given.info.binding == info.binding && given.info.set == info.set => {
                    given.info.hash.exact == info.hash.exact && same!(given.info.kind, info.kind)
                }
                _ => continue,
            };
            if is_exact {
                found = Some((entry.info, info));
                break 'search;
            } else if found.is_none() {
                found = Some((entry.info, info));
            }
        });
    }
    let Some((entry, info)) = found else {
        return None;
    };
    let fits = field.ty.can_be(info.kind);
    let found = FieldBinding {
        field: Shallow::new(field),
        info: Shallow::new(info),
        entry: Shallow::new(entry),
        kind: if fits {
            info.kind
        } else {
            combined_kind(programs, field, info)
        },
        number: info.binding,
        name: info.hash.loose,
        plain: if fits {
            fit::Plain::of(field)
        } else {
            fit::Plain::No
        },
    };
    Some((found, info.set))
}

/// The kind of `own`, or a combined one where an image and a sampler share its place and `field` holds both.
const fn combined_kind(programs: Programs, field: &FieldInfo, own: &BindingInfo) -> DescriptorKind {
    if field.ty.can_be(DescriptorKind::CombinedImageSampler) {
        each_declaration!(_entry, other in programs => {
            let kind = other.info.kind;
            if other.info.key() == own.key() && !same!(kind, own.kind) && share_a_descriptor(kind, own.kind) {
                return DescriptorKind::CombinedImageSampler;
            }
        });
    }
    own.kind
}

const fn explain_unknown(
    declared: &SetDeclaration,
    field: &FieldInfo,
    message: &mut Message,
) -> Result<(), Reported> {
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
    each_declaration!(entry, binding in declared.programs.get() => if field.ty.can_be(binding.info.kind) && is_orphan(declared, binding.info) {
        let name = Text(binding.info.name);
        message.help("if it is `{}` in {}, rename it or add `#[inlay(rename = \"{}\")]`", &[name, entry.info.label(), name]);
        return Err(Reported);
    });
    message.help(
        "remove it, or add the program that has it to `#[inlay(matches = …)]`",
        &[],
    );
    Err(Reported)
}

/// Whether `binding` has no field, though its set is that of the other fields.
const fn is_orphan(declared: &SetDeclaration, binding: &BindingInfo) -> bool {
    each!(field in declared.fields => if let Some((found, set)) = locate(declared.programs.get(), field)
        && (set != binding.set || found.number == binding.binding) {
        return false;
    });
    true
}

/// Two fields must be at two bindings of one set.
const fn explain_clash(
    declared: &SetDeclaration,
    earlier: &FieldBinding,
    later: &FieldBinding,
    message: &mut Message,
) -> Result<(), Reported> {
    let is_one_set = earlier.info.get().set == later.info.get().set;
    write_field_place(declared.name, later, message);
    message.write(if is_one_set { ", and " } else { ", but " }, &[]);
    write_field_place(declared.name, earlier, message);
    message.help(
        match is_one_set {
            true => "a binding has one field: remove one, or give one of them another binding",
            false => "a struct is one set: move the field to the struct of its set, or the binding to this set",
        },
        &[],
    );
    Err(Reported)
}
