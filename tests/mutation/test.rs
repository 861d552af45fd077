//! The derive refuses a mutated struct exactly when the mutation changes what some byte means.
//!
//! A crate cannot hold its own compile errors, so the test calls the `const fn` behind `matches`.
//! `MUTATION_SEED` and `MUTATION_BLOCKS` give other blocks, and `--nocapture` shows the counts.

use std::collections::BTreeMap;

use spirv_inlay::__private::check_matches;
use spirv_inlay::ShaderLayout;

struct Mutant {
    /// Its module in `mutants.rs`.
    name: &'static str,
    kind: &'static str,
    changes_meaning: bool,
    is_caught: fn() -> bool,
}

fn is_caught<Own: ShaderLayout, Generated: ShaderLayout>() -> bool {
    check_matches::<Own>("Item", Generated::LAYOUT, size_of::<Generated>()).is_some()
}

#[allow(unused, non_snake_case)]
mod invented {
    use super::{Mutant, is_caught};
    use spirv_inlay::{Array, ColumnMajor, Matrix, RowMajor, ShaderLayout};

    include!(concat!(env!("OUT_DIR"), "/mutants.rs"));
}

#[test]
fn a_mutation_is_caught_exactly_if_it_changes_a_bytes_meaning() {
    let mut counts = BTreeMap::<_, [usize; 2]>::new();
    let mut misjudged = Vec::new();
    for mutant in invented::MUTANTS {
        let is_caught = (mutant.is_caught)();
        counts.entry(mutant.kind).or_default()[usize::from(is_caught)] += 1;
        if is_caught != mutant.changes_meaning {
            misjudged.push((mutant.name, mutant.kind, is_caught));
        }
    }
    for (kind, [accepted, caught]) in &counts {
        println!("{kind:15}{caught:6} caught{accepted:6} accepted");
    }
    assert_eq!(misjudged, [], "see {}/mutants.rs", env!("OUT_DIR"));
    assert_eq!(counts.len(), invented::KINDS, "a kind never applied");
}
