//! The errors that users meet. After changing one, run this test with `TRYBUILD=overwrite` and
//! read the difference.
//!
//! Each help has a twin in the same file: the wrong program with that help applied to the letter.
//! The `.stderr` shows no error for it. In `mod twins` a twin has its mistake's name, and `or`
//! holds those for a help's second choice.

use std::fs;
use std::path::Path;

#[test]
fn each_mistake_gives_its_error() {
    share_the_outer_build();
    trybuild::TestCases::new().compile_fail("ui/cases/*.rs");
}

/// trybuild has a target folder of its own, where cargo would spend minutes on a second glslang.
fn share_the_outer_build() {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let folder = target.join("tests/trybuild/.cargo");
    fs::create_dir_all(&folder).unwrap();
    // cargo reads this path from the folder that holds `.cargo`.
    fs::write(folder.join("config.toml"), "build.build-dir = \"../..\"\n").unwrap();
}
