use super::Report;
use crate::types::const_fn::Arg::Text;
use crate::types::const_fn::same_text;
use crate::types::layout::{Member, TypeLayout};

/// How many missing members a message lists.
const MOST_NAMED: usize = 8;

/// For `pack!`: each member is given once, unless there is a base. `repeated` is the first of
/// `given` that has an equal before it. rustc reports unknown members.
pub const fn check_pack(
    layout: Option<TypeLayout>,
    given: &[&str],
    repeated: Option<usize>,
    has_base: bool,
) -> Option<Report> {
    let Some(TypeLayout::Struct(layout)) = layout else {
        return None;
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
    let mut report = Report::new();
    if let Some(index) = repeated {
        let Some(at) = position(members, given[index]) else {
            return None;
        };
        let args = [Text(given[index]), Text(members[at].ty), Text(layout.name)];
        report
            .message
            .write("`{}` ({}) of `{}` is given twice", &args);
        report.message.help("remove one of the two", &[]);
        report.field = Some(index);
        return Some(report);
    }
    if has_base || given.len() >= members.len() {
        return None;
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
    Some(report)
}

const fn position(members: &[Member], name: &str) -> Option<usize> {
    each!(at, member in members => if same_text(member.field, name) { return Some(at); });
    None
}

const fn contains(names: &[&str], wanted: &str) -> bool {
    each!(name in names => if same_text(name, wanted) { return true; });
    false
}
