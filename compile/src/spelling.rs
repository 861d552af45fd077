//! Edit distance, for "did you mean" suggestions.

/// How many insertions, deletions, replacements and swaps of neighbours turn `a` into `b`.
pub fn distance<T: PartialEq>(a: &[T], b: &[T]) -> usize {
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
