//! One `Live` serves all variants, and judges a save for them all.

use spirv_inlay::ash_0_38::BufferRange;
use spirv_inlay::{Live, Pipeline, Program, ShaderSet, Stage};

use crate::{SHARED, edit, refuses, takes, value};

spirv_inlay::shader! {
    root_path_env: "OUT_DIR",
    path: "variants/x.comp",
    variants: { EXTRA: bool, LEVEL: { Low: 1, High: 2 } },
}

#[derive(ShaderSet)]
#[inlay(matches = entry::MAIN)]
struct Results {
    data: BufferRange<Data>,
}

const FILLING: Pipeline<Results> = Pipeline::compute(Program::link(&[entry::MAIN]));
const RARE: &str = "x.comp (EXTRA, LEVEL = High)";

fn values(live: &Live<Pipeline<Results>>) -> Vec<u32> {
    let chosen = Variant::ALL
        .iter()
        .map(|it| live.get().variant(it).unwrap());
    chosen
        .map(|it| value(it.entry(Stage::Compute).unwrap()))
        .collect()
}

#[test]
fn a_save_that_breaks_one_variant_changes_none() {
    let _shared = SHARED.read();
    let mut live = Live::new(FILLING);
    let mut chosen = Live::new(FILLING.variant(Variant::ALL[0]).unwrap());
    edit("variants/x.comp", "7001u", "7002u");
    takes(&mut live);
    takes(&mut chosen);
    assert_eq!(values(&live), [7002, 7002, 7002, 7100]);
    assert_eq!(value(chosen.get().entry(Stage::Compute).unwrap()), 7002);

    // Only the last variant includes this file.
    edit("variants/rare.glsl", "7100u", "7200u +");
    refuses(&mut live, &[RARE, "and no other variant"]);
    refuses(&mut chosen, &[RARE]);
    edit(
        "variants/rare.glsl",
        "7200u +",
        "7200u + more\nlayout(binding = 1) uniform More { uint more; };",
    );
    refuses(&mut live, &["`More`"]);
    assert_eq!(values(&live), [7002, 7002, 7002, 7100]);
    edit(
        "variants/rare.glsl",
        " + more\nlayout(binding = 1) uniform More { uint more; };",
        "",
    );
    takes(&mut live);
    assert_eq!(values(&live), [7002, 7002, 7002, 7200]);

    edit("variants/x.comp", "uint extra", "int extra");
    refuses(
        &mut live,
        &["built: `extra` (uint)", "saved: `extra` (int)"],
    );
    // The struct keeps its members, whichever variants have them.
    edit(
        "variants/x.comp",
        "#if EXTRA\n    int extra",
        "#if LEVEL == 1\n    uint extra",
    );
    takes(&mut live);
}
