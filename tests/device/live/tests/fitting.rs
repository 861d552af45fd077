//! What a `Live` takes depends on its other stages, its sets, and what other shaders export.

use spirv_inlay::ash_0_38::BufferRange;
use spirv_inlay::{Live, Pipeline, Program, ShaderSet, Stage, Target};

use crate::{SHARED, edit, refuses, takes, value};

mod stages {
    spirv_inlay::shader! { root_path_env: "OUT_DIR", shaders: {
        vs: { path: "stages/x.vert" },
        fs: { path: "stages/x.frag" },
    } }
}

const DRAW: Program = Program::link(&[stages::vs::entry::MAIN, stages::fs::entry::MAIN]);

#[derive(ShaderSet)]
#[inlay(matches = DRAW)]
struct Frame {
    tint: BufferRange<stages::Tint>,
    fog: BufferRange<stages::Fog>,
}

const DRAWING: Pipeline<Frame> = Pipeline::graphics(DRAW, &[], &[Target::FLOAT]);

#[test]
fn stages_switch_together_and_use_only_what_is_supplied() {
    let _shared = SHARED.read();
    let (mut pipeline, mut program) = (Live::new(DRAWING), Live::new(DRAW));
    let names =
        |program: Program<'_>| Vec::from_iter(program.bindings().map(|own| own.name().to_owned()));

    edit(
        "stages/x.frag",
        "// input\nvoid main() {\n    color = vec4(7001);",
        "layout(location = 3) in vec4 shade;\nvoid main() {\n    color = shade * 7002u;",
    );
    refuses(&mut pipeline, &["`shade`", "location 3"]);
    refuses(&mut program, &["`shade`"]);
    assert_eq!(
        pipeline.get().entry(Stage::Fragment).unwrap().words(),
        stages::fs::WORDS
    );
    edit(
        "stages/x.vert",
        "// output",
        "layout(location = 3) out vec4 shade;",
    );
    takes(&mut pipeline);
    takes(&mut program);
    assert_eq!(
        pipeline
            .get()
            .entry(Stage::Fragment)
            .unwrap()
            .inputs()
            .next()
            .unwrap()
            .name(),
        "shade"
    );

    // The layout keeps a binding that is no longer used.
    edit("stages/x.frag", "color += tint;", "");
    takes(&mut pipeline);
    takes(&mut program);
    assert_eq!(names(program.get()), ["Tint"]);

    edit("stages/x.frag", "// color += fog;", "color += fog;");
    takes(&mut pipeline);
    assert_eq!(names(pipeline.get().program()), ["Tint", "Fog"]);
    refuses(&mut program, &["now uses `Fog`", "`Pipeline`", "rebuild"]);

    edit("stages/x.frag", "// color += spare;", "color += spare;");
    refuses(
        &mut pipeline,
        &["`Frame` has no field for `Spare`", "rebuild"],
    );
}

#[test]
fn a_constant_that_another_invocation_exports_must_stay() {
    let _shared = SHARED.read();
    #[forbid(unsafe_code)]
    mod flags {
        spirv_inlay::shader! { root_path_env: "OUT_DIR", header: "exports/../exports/flags.glsl", consts: ["FLAG_*"] }
    }
    mod cs {
        spirv_inlay::shader! { root_path_env: "OUT_DIR", path: "exports/x.comp" }
    }
    let mut live = Live::new(cs::entry::MAIN);
    edit(
        "exports/flags.glsl",
        "7001u; }",
        "7002u; }\n#define FLAG_NEW 8u",
    );
    takes(&mut live);
    edit("exports/flags.glsl", "FLAG_LIT 1u", "FLAG_LIT 2u");
    refuses(
        &mut live,
        &[
            "the constant `FLAG_LIT` in flags.glsl has changed",
            "built: 1 (uint)",
            "saved: 2 (uint)",
        ],
    );
    edit("exports/x.comp", "* value()", "+ value()");
    refuses(&mut live, &["`FLAG_LIT`"]);
    edit("exports/flags.glsl", "FLAG_LIT 2u", "FLAG_LIT 1u");
    takes(&mut live);
    assert_eq!((value(live.get()), flags::consts::FLAG_LIT), (7002, 1));
}
