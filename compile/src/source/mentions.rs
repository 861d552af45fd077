//! Whether a shader's files refer to the macros of `define:`.

use super::Sources;
use super::tokens::tokens;

/// How source refers to a macro.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mention {
    /// Not at all, or only in comments.
    Never,
    /// Only to ask whether it is defined.
    OnlyTested,
    /// Its value may matter.
    Used,
}

/// How the files, and the values of the other `defines`, mention each of `defines`.
pub(crate) fn mentions(sources: &Sources, defines: &[(String, Option<String>)]) -> Vec<Mention> {
    let mut mentions = vec![Mention::Never; defines.len()];
    let values: String = defines
        .iter()
        .filter_map(|(_, value)| Some(format!("{}\n", value.as_ref()?)))
        .collect();
    for text in sources.files.iter().map(|file| &file.text).chain([&values]) {
        if mentions.iter().all(|&mention| mention == Mention::Used) {
            break;
        }
        let tokens = tokens(text, sources.language);
        let word = |at: usize| tokens.get(at).map_or("", |token| token.text);
        for ((name, _), mention) in defines.iter().zip(&mut mentions) {
            let name = name.split('(').next().unwrap_or(name);
            for (at, token) in tokens.iter().enumerate() {
                if token.text.len() > name.len() || !token.is_name() {
                    continue;
                }
                let before = [word(at.wrapping_sub(2)), word(at.wrapping_sub(1))];
                // `##` can make a name that stands nowhere.
                let may_be_pasted = (before == ["#", "#"] && name.ends_with(token.text))
                    || ([word(at + 1), word(at + 2)] == ["#", "#"] && name.starts_with(token.text));
                if token.text == name
                    && matches!(
                        before,
                        [_, "ifdef" | "ifndef" | "defined"] | ["defined", "("]
                    )
                {
                    *mention = Mention::OnlyTested.max(*mention);
                } else if token.text == name || may_be_pasted {
                    *mention = Mention::Used;
                    break;
                }
            }
        }
    }
    mentions
}
