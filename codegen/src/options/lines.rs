//! Where the lines of `src:` stand in the Rust file.

/// The line and column at which each line of a string literal's value starts.
///
/// `literal` is the token as written, which starts at `line` and `column`.
pub(super) fn line_starts(literal: &str, mut line: u32, mut column: u32) -> Vec<(u32, u32)> {
    let is_raw = literal.starts_with('r');
    let mut starts = Vec::new();
    let (mut is_escaped, mut is_skipping_space, mut is_line_empty) = (false, false, true);
    for c in literal.chars() {
        (line, column) = if c == '\n' {
            (line + 1, 1)
        } else {
            (line, column + 1)
        };
        let was_escaped = std::mem::take(&mut is_escaped);
        is_skipping_space = c.is_ascii_whitespace() && (is_skipping_space || was_escaped);
        match (starts.last_mut(), c) {
            (None, '"') => starts.push((line, column)),
            (None, _) => {}
            // A `\` at the end of a line swallows the space after it.
            (Some(start), _) if is_skipping_space && is_line_empty => *start = (line, column),
            _ if is_skipping_space => {}
            (_, '\\') if !is_raw && !was_escaped => is_escaped = true,
            _ => {
                is_line_empty = c == if was_escaped { 'n' } else { '\n' };
                starts.extend(is_line_empty.then_some((line, column)));
            }
        }
    }
    starts
}

#[cfg(test)]
mod tests {
    use super::line_starts;

    #[test]
    fn real_and_escaped_line_breaks_start_lines() {
        assert_eq!(line_starts("\"a\nb\"", 7, 10), [(7, 11), (8, 1)]);
        assert_eq!(line_starts(r#""a\nb\\nc""#, 7, 10), [(7, 11), (7, 14)]);
        assert_eq!(line_starts("r#\"a\\n\nb\"#", 7, 10), [(7, 13), (8, 1)]);
    }

    #[test]
    fn a_continued_line_starts_at_its_text() {
        assert_eq!(
            line_starts("\"\\\n  a\\n\\\n  b \\\n  c\"", 7, 10),
            [(8, 3), (9, 3)]
        );
    }
}
