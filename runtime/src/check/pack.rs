use super::Report;
use crate::control::same_text;
use crate::layout::{Layout, Member, ShaderLayout};
use crate::message::Arg::Text;

/// For `pack!`: each member is given once, unless there is a base. rustc reports unknown ones.
pub const fn check_pack<T: ShaderLayout>(given: &[&str], has_base: bool) -> Option<Report> {
    let Layout::Struct(layout) = T::LAYOUT else {
        return None;
    };
    if layout.source.is_empty() {
        return None;
    }
    let (members, mut report) = (layout.members, Report::new());

    let mut in_order = true;
    each!(index, name in given => {
        let Some(at) = position(members, name, index) else { return None };
        in_order &= at == index;
        if !in_order && contains(given.split_at(index).0, name) {
            let args = [Text(name), Text(members[at].ty), Text(layout.name)];
            report.message.say("`{}` ({}) of `{}` is given twice", &args);
            report.field = Some(index);
            return Some(report);
        }
    });

    let mut missing = 0;
    each!(at, member in members => {
        let is_given = if in_order { at < given.len() } else { contains(given, member.field) };
        if !has_base && !is_given && !matches!(member.layout, Layout::Tail(..)) {
            if missing == 0 {
                report.message.say("`{}` in {} also needs ", &[Text(layout.name), Text(layout.source)]);
            }
            let separator = if missing == 0 { "" } else { ", " };
            if missing < 8 {
                report.message.say("{}`{}` ({})", &[Text(separator), Text(member.field), Text(member.ty)]);
            } else if missing == 8 {
                report.message.say(" and more", &[]);
            }
            missing += 1;
        }
    });
    if missing == 0 {
        return None;
    }
    report
        .message
        .help("give every member, or end with `..base`", &[]);
    Some(report)
}

const fn position(members: &[Member], name: &str, hint: usize) -> Option<usize> {
    if hint < members.len() && same_text(members[hint].field, name) {
        return Some(hint);
    }
    each!(at, member in members => if same_text(member.field, name) { return Some(at); });
    None
}

const fn contains(names: &[&str], wanted: &str) -> bool {
    each!(name in names => if same_text(name, wanted) { return true; });
    false
}
