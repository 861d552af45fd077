//! Measures contestants in turns, so that a slow minute of the machine hits them all.

use crate::Result;
use crate::measure::Cost;

pub struct Contestant<'a> {
    label: String,
    runs: usize,
    run: Box<dyn Fn() -> Result<Cost> + 'a>,
}

impl<'a> Contestant<'a> {
    pub fn new(label: impl Into<String>, runs: usize, run: impl Fn() -> Result<Cost> + 'a) -> Self {
        Self {
            label: label.into(),
            runs,
            run: Box::new(run),
        }
    }
}

/// Prints a table, and gives each contestant's median.
pub fn race(contestants: &[Contestant]) -> Result<Vec<Cost>> {
    let rounds = contestants.iter().map(|one| one.runs).max().unwrap_or(0);
    let mut costs = vec![Vec::new(); contestants.len()];
    for round in 1..=rounds {
        for (contestant, costs) in contestants.iter().zip(&mut costs) {
            // One with fewer runs has them spread over the rounds.
            if costs.len() * rounds < round * contestant.runs {
                costs.push((contestant.run)()?);
            }
        }
    }
    println!(
        "  {:34}{:>5}{:>9}{:>18}{:>9}{:>8}",
        "", "runs", "wall s", "range", "CPU s", "MiB"
    );
    for (contestant, costs) in contestants.iter().zip(&costs) {
        let Cost { wall, cpu, memory } = Cost::median(costs);
        let walls = || costs.iter().map(|cost| cost.wall);
        let range = format!(
            "{:.3}-{:.3}",
            walls().fold(wall, f64::min),
            walls().fold(wall, f64::max)
        );
        let Contestant { label, runs, .. } = contestant;
        println!("  {label:34}{runs:5}{wall:9.3}{range:>18}{cpu:9.3}{memory:8.0}");
    }
    Ok(costs.iter().map(|costs| Cost::median(costs)).collect())
}

pub fn fastest(costs: &[Cost]) -> Cost {
    let faster = |a: Cost, b: &Cost| if b.wall < a.wall { *b } else { a };
    costs.iter().fold(costs[0], faster)
}

pub fn at_least(what: &str, figure: f64, target: f64) {
    verdict(
        what,
        figure,
        figure >= target,
        &format!("at least {target}"),
    );
}

pub fn at_most(what: &str, figure: f64, target: f64) {
    verdict(what, figure, figure <= target, &format!("at most {target}"));
}

fn verdict(what: &str, figure: f64, is_met: bool, target: &str) {
    let word = if is_met { "met   " } else { "MISSED" };
    println!("  {word} {what}: {figure:.2} (target: {target})");
}
