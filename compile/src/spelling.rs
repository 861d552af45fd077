//! Help for a misspelled name.

use strsim::osa_distance;

/// "did you mean …", or else the list of all `known` names, which are `kind`, if there are any.
pub fn suggestion(given: &str, known: &[&str], kind: &str) -> Option<String> {
    let plain = |name: &str| -> String {
        name.to_lowercase()
            .chars()
            .filter(|&c| c != '_')
            .take(64)
            .collect()
    };
    let given = plain(given);
    let scored = known
        .iter()
        .map(|name| (osa_distance(&given, &plain(name)), *name));
    match scored.min_by_key(|(distance, _)| *distance) {
        // Among numbers such as versions, every one is near.
        Some((distance, name))
            if distance <= given.chars().count().div_ceil(3)
                && name.contains(char::is_alphabetic) =>
        {
            Some(format!("did you mean `{name}`?"))
        }
        Some(_) => Some(format!("the {kind} are {}", quoted_list(known))),
        None => None,
    }
}

/// "`a`, `b` and `c`".
pub fn quoted_list(names: &[impl std::fmt::Display]) -> String {
    const SHOWN: usize = 32;
    let mut names: Vec<String> = names
        .iter()
        .take(SHOWN + 1)
        .map(|name| format!("`{name}`"))
        .collect();
    if let Some(rest) = names.get_mut(SHOWN) {
        *rest = "more".to_owned();
    }
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}
