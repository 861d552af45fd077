//! A short, seeded run of what the fuzz targets do. `INLAY_MUTATIONS` makes it longer.

use crate::support::mutate::mutate;
use crate::support::properties::{check_baking, check_reflection, check_stripping};
use crate::support::random::Random;
use crate::*;

#[test]
fn damaged_modules_are_answered_or_refused() {
    let rounds = std::env::var("INLAY_MUTATIONS").map_or(6000, |count| count.parse().unwrap());
    let seeds = [
        addresses::cast(),
        addresses::cyclic(),
        bake::growing(),
        composites::sized(),
        control_flow::branching(),
        layout::matrices(),
        reader::continued(),
        reader::grouped(),
        resources::untyped(),
        sizes::shared_id(),
        stages::nested(),
        strip::talkative(),
        usage::calls(),
    ];
    let (mut reflected, mut baked) = (0, 0);
    for round in 0..rounds {
        let mut random = Random(round as u64);
        let mut words = seeds[round % seeds.len()].words.clone();
        for _ in 0..=random.below(3) {
            mutate(&mut words, &mut random);
        }
        let outcome = std::panic::catch_unwind(move || {
            check_stripping(&words);
            #[cfg(feature = "portable")]
            crate::support::properties::check_rewriting(&words);
            (check_reflection(&words), check_baking(&words, &mut random))
        });
        let outcome = outcome.unwrap_or_else(|_| panic!("round {round} failed"));
        reflected += usize::from(outcome.0);
        baked += usize::from(outcome.1);
    }
    // Otherwise the damage is too gentle, or too rough, to test much.
    assert!(
        baked > rounds / 10 && reflected < rounds * 9 / 10,
        "{reflected} {baked}"
    );
}
