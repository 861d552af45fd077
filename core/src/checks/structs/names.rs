//! Which member a field stands for.

use crate::types::const_fn::same_text;
use crate::types::layout::Member;

/// The indices of the members that a name matches.
#[derive(Clone, Copy)]
pub(crate) enum Match {
    None,
    One(usize),
    Several(usize, usize),
}

impl Match {
    pub(crate) const fn and(self, index: usize) -> Self {
        match self {
            Self::None => Self::One(index),
            Self::One(first) => Self::Several(first, index),
            several => several,
        }
    }
}

/// The rules that match a field to a member by name, in the order in which they are tried.
#[derive(Clone, Copy)]
enum NameRule {
    /// Tells apart the members of generated structs that share a name, or have none.
    BothSpellings,
    Exact,
    Loose,
    /// The generated field's name, as for `self_` or `member_0`.
    RustSpelling,
}

/// The member of `members` that `fields[index]` stands for.
pub(super) const fn member_of(
    fields: &[Member],
    index: usize,
    members: &[Member],
    hint: usize,
) -> Match {
    let field = &fields[index];
    // Fields mostly come in the members' order, which keeps a struct of thousands linear.
    if hint < members.len() && is_only_choice(field, &members[hint]) {
        return Match::One(hint);
    }
    each!(way in &[NameRule::BothSpellings, NameRule::Exact, NameRule::Loose, NameRule::RustSpelling] => {
        let mut found = Match::None;
        each!(at, member in members => if fits(*way, field, member, fields) {
            found = found.and(at);
        });
        if !matches!(found, Match::None) || (field.may_be_padding && matches!(way, NameRule::Exact)) {
            return found;
        }
    });
    Match::None
}

const fn is_only_choice(field: &Member, member: &Member) -> bool {
    if member.has_lookalike || field.may_be_padding {
        fits(NameRule::BothSpellings, field, member, &[])
    } else {
        is_alike(field.name, member.name)
            || (member.name.is_empty() && same_text(field.display_name(), member.field))
    }
}

const fn fits(way: NameRule, field: &Member, member: &Member, fields: &[Member]) -> bool {
    !member.may_be_padding
        && match way {
            NameRule::BothSpellings => {
                same_text(field.name, member.name) && same_text(field.field, member.field)
            }
            NameRule::Exact => !field.name.is_empty() && same_text(field.name, member.name),
            NameRule::Loose => {
                is_alike(field.name, member.name) && !has_exact_field(member, fields)
            }
            NameRule::RustSpelling => same_text(field.display_name(), member.field),
        }
}

const fn has_exact_field(member: &Member, fields: &[Member]) -> bool {
    each!(field in fields => if same_text(field.name, member.name) { return true; });
    false
}

/// The fields called `name`: exactly, or else but for case and underscores.
pub(crate) const fn find(name: &str, fields: &[Member]) -> Match {
    let (mut exact, mut alike) = (Match::None, Match::None);
    each!(index, field in fields => {
        if same_text(field.name, name) {
            exact = exact.and(index);
        } else if !field.may_be_padding && is_alike(field.name, name) {
            alike = alike.and(index);
        }
    });
    if matches!(exact, Match::None) {
        alike
    } else {
        exact
    }
}

/// Whether two names differ at most in case and underscores.
///
/// Most checks spend their time here, and rustc evaluates a call as slowly as ten comparisons.
#[expect(clippy::manual_is_ascii_check)]
pub(crate) const fn is_alike(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    if matches!((a, b), ([], _) | (_, [])) {
        return false;
    }
    loop {
        match (a, b) {
            ([x, a_rest @ ..], [y, b_rest @ ..])
                if *x == *y || (*x ^ *y == 32 && matches!(*x | 32, b'a'..=b'z')) =>
            {
                a = a_rest;
                b = b_rest;
            }
            ([b'_', rest @ ..], _) => a = rest,
            (_, [b'_', rest @ ..]) => b = rest,
            _ => return matches!((a, b), ([], [])),
        }
    }
}
