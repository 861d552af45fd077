//! Stand-ins for what a `const fn` lacks: `for`, `?`, `==` on text, and `format!`.

/// `for item in slice` or `for (index, item) in slice.iter().enumerate()`.
///
/// rustc interprets these loops on every check, and a call costs it as much as ten statements. So
/// this uses a pattern, and not `len`.
macro_rules! each {
    ($item:ident in $slice:expr => $body:expr) => {{
        let mut rest: &[_] = $slice;
        while let [$item, later @ ..] = rest {
            rest = later;
            $body;
        }
    }};
    ($index:ident, $item:ident in $slice:expr => $body:expr) => {{
        let mut next: usize = 0;
        each!($item in $slice => {
            let $index = next;
            next += 1;
            $body
        })
    }};
}

/// `a == b` for an enum without fields.
macro_rules! same {
    ($a:expr, $b:expr) => {
        $a as u8 == $b as u8
    };
}

/// `?`, for errors that need no conversion.
macro_rules! attempt {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

mod message;
mod shallow;

pub(crate) use message::{Arg, Message, Path};
pub use shallow::Shallow;

/// `a == b`.
pub(crate) const fn same_text(a: &str, b: &str) -> bool {
    if a.len() != b.len() {
        return false;
    }
    let other = b.as_bytes();
    each!(index, byte in a.as_bytes() => if *byte != other[index] { return false; });
    true
}

/// The text after the last `separator`, or all of it.
pub(crate) const fn after_last(separator: u8, text: &str) -> &str {
    let mut start = 0;
    each!(at, byte in text.as_bytes() => if *byte == separator { start = at + 1; });
    text.split_at(start).1
}

/// `text.ends_with(suffix)`.
pub(crate) const fn is_suffix(suffix: &str, text: &str) -> bool {
    matches!(text.split_at_checked(text.len().saturating_sub(suffix.len())), Some((_, end)) if same_text(end, suffix))
}
