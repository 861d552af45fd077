//! Help for a misspelled name.

/// How many insertions, deletions, replacements and swaps of neighbours turn `a` into `b`.
pub(crate) fn distance<T: PartialEq>(a: &[T], b: &[T]) -> usize {
    let mut costs = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in 0..=a.len() {
        for j in 0..=b.len() {
            if i == 0 || j == 0 {
                costs[i][j] = i + j;
                continue;
            }
            let replace = costs[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
            let mut best = replace.min(costs[i - 1][j] + 1).min(costs[i][j - 1] + 1);
            if i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1] {
                best = best.min(costs[i - 2][j - 2] + 1);
            }
            costs[i][j] = best;
        }
    }
    costs[a.len()][b.len()]
}

/// "did you mean …", or else the list of all `known` names, which are `kind`, if there are any.
pub fn suggestion(given: &str, known: &[&str], kind: &str) -> Option<String> {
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
