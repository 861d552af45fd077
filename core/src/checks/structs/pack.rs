use super::Report;
use crate::types::const_fn::Arg::Text;
use crate::types::const_fn::same_text;
use crate::types::layout::{Member, TypeLayout};

/// How many missing members a message lists.
const MOST_NAMED: usize = 8;

/// For `pack!`: no padding is `given`, and every member is, unless there is a base. rustc reports
/// unknown and repeated members.
#[track_caller]
pub const fn check_pack(layout: TypeLayout, given: &[&str], has_base: bool) {
    let TypeLayout::Struct(layout) = layout else {
        return;
    };
    let members = match layout.members {
        [
            members @ ..,
            Member {
                layout: TypeLayout::Tail(..),
                ..
            },
        ]
        | members => members,
    };
    each!(name in given => if matches!(name.as_bytes(), [b'_', b'p', b'a', b'd', ..]) && !has(members, name) {
        let mut report = Report::new();
        report.message.write("`{}` is padding, not a member of `{}`", &[Text(name), Text(layout.name)]);
        report.message.help("leave it out", &[]);
        report.fail();
    });
    if has_base || given.len() >= members.len() {
        return;
    }

    let mut report = Report::new();
    if layout.source.is_empty() {
        let text = "`pack!` fills the structs that `shader!` generates, and `{}` is none";
        report.message.write(text, &[Text(layout.name)]);
        report
            .message
            .help("write a struct of your own as a plain literal", &[]);
        report.fail();
    }
    let args = [Text(layout.name), Text(layout.source)];
    report.message.write("`{}` in {} also needs ", &args);
    let (mut missing, mut next) = (0, 0);
    each!(member in members => {
        if next < given.len() && same_text(given[next], member.field) {
            next += 1;
        } else if !contains(given, member.field) {
            if missing == MOST_NAMED {
                report.message.write(" and more", &[]);
                break;
            }
            let separator = if missing == 0 { "" } else { ", " };
            report.message.write("{}`{}` ({})", &[Text(separator), Text(member.field), Text(member.ty)]);
            missing += 1;
        }
    });
    report
        .message
        .help("give every member, or end with `..base`", &[]);
    report.fail();
}

const fn has(members: &[Member], name: &str) -> bool {
    each!(member in members => if same_text(member.field, name) { return true; });
    false
}

const fn contains(names: &[&str], wanted: &str) -> bool {
    each!(name in names => if same_text(name, wanted) { return true; });
    false
}
