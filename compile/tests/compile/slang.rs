//! Slang.

use spirv_inlay_reflect::Stage;

use crate::project::{Project, Shader, text, with_compilers};

const SOURCE: &str = "import lib.light_model;
import \"shared\";
RWStructuredBuffer<float> results;
[shader(\"compute\")] [numthreads(SIZE, 1, 1)]
void step(uint3 id : SV_DispatchThreadID) { results[id.x] = shade(1) + two(); }
[shader(\"fragment\")]
float4 paint() : SV_Target { return shade(2); }
";

fn project() -> Project {
    let project = with_compilers(&["slangc"]).remove(0);
    project
        .write("x.slang", SOURCE)
        .write("lib/light-model.slang", "module light_model;\n__include part;\n")
        .write("lib/part.slang", "implementing light_model;\nimport shared;\npublic float shade(float x) { return x * two(); }\n")
        .write("modules/shared.slang", "\u{FEFF}public float two() { return 2; }\r\n");
    project
}

fn shader(project: &Project) -> Shader<'_> {
    project
        .path("x.slang")
        .include("modules")
        .define("SIZE", "4")
}

fn entries(shader: &Shader) -> Vec<(String, Stage)> {
    let entries = shader.interface().entry_points.into_iter();
    entries.map(|it| (it.name, it.stage)).collect()
}

#[test]
fn every_marked_entry_point_is_compiled_unless_one_is_named() {
    let project = project();
    let paint = ("paint".to_owned(), Stage::Fragment);
    assert_eq!(
        entries(&shader(&project)),
        [("step".to_owned(), Stage::Compute), paint.clone()]
    );
    let named = |name: &str| shader(&project).with(|it| it.entry = Some(name.to_owned()));
    assert_eq!(entries(&named("paint")), [paint]);
    named("draw").fails_with(&["has no function `draw`", "named like a built-in"]);
    project
        .path("modules/shared.slang")
        .fails_with(&["has no entry point"]);
}

#[test]
fn imports_are_tracked_and_cause_no_warning() {
    let project = project();
    assert_eq!(shader(&project).compiled().warnings, [""; 0]);
    assert_eq!(
        shader(&project).files(),
        [
            "x.slang",
            "lib/light-model.slang",
            "lib/part.slang",
            "modules/shared.slang"
        ]
    );
}

#[test]
fn an_error_in_an_import_is_the_only_one() {
    let project = project();
    project.write(
        "modules/shared.slang",
        "public float two() { return nope; }",
    );
    shader(&project).fails_with(&[
        "nope",
        "--> modules/shared.slang:1:29",
        "included from lib/part.slang:2",
    ]);
    project
        .file("y.slang", "import lib.absent;")
        .fails_with(&["cannot find `lib/absent.slang`", "y.slang:1:8"]);
}

#[test]
fn modules_that_import_each_other_end() {
    let project = project();
    project
        .write("a.slang", "import b;")
        .write("b.slang", "import a;");
    crate::project::assert_has(
        &project.file("y.slang", "import a;").errors()[0],
        &["import", "--> "],
    );
}

#[test]
fn debug_information_is_the_same_in_any_folder() {
    let project = project();
    let [here, there] =
        [&project, &project.moved()].map(|it| shader(it).with(|it| it.debug = true).words());
    assert!(text(&here).contains("shade(1) + two()"));
    assert_eq!(here, there);
}
