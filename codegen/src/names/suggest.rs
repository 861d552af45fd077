//! Help for a misspelled name.

use spirv_inlay_compile::distance;

/// "help: did you mean …", or else the list of all `known` names, which are `kind`.
pub(crate) fn did_you_mean(given: &str, known: &[&str], kind: &str) -> String {
    let plain = |name: &str| -> Vec<char> {
        name.to_lowercase()
            .chars()
            .filter(|&c| c != '_')
            .take(64)
            .collect()
    };
    let given = plain(given);
    let scored = known
        .iter()
        .map(|name| (distance(&given, &plain(name)), *name));
    match scored.min_by_key(|(distance, _)| *distance) {
        // Among numbers such as versions, every one is near.
        Some((distance, name))
            if distance <= given.len().div_ceil(3) && name.contains(char::is_alphabetic) =>
        {
            format!("help: did you mean `{name}`?")
        }
        Some(_) => format!("help: the {kind} are {}", quoted_list(known)),
        None => format!("note: there are no {kind}"),
    }
}

/// "`a`, `b` and `c`".
pub(crate) fn quoted_list(names: &[impl std::fmt::Display]) -> String {
    const SHOWN: usize = 24;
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
