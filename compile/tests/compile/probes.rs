//! The second compile that answers `consts:`, `structs:` and `header:`.

use spirv_inlay_compile::{BlockLayout, Probed, Source};

use crate::project::{Project, Shader, files_below, fixture, text, with_glsl_compilers};

fn header<'a>(project: &'a Project, constants: &[&str]) -> Shader<'a> {
    let header = project.shader(Source::Header("common.glsl".into()));
    header.with(|it| it.constants = constants.iter().map(|&name| name.into()).collect())
}

fn answers(shader: &Shader, name: &str) -> bool {
    text(&shader.compiled().probed.unwrap().words)
        .contains(&format!("{}{name}\0", Probed::CONSTANT))
}

#[test]
fn a_header_as_windows_saves_it_gives_the_same_answers() {
    let clean =
        "#define A 1\n#define A_TYPE int\n#define A_LONG \\\n (A + 1)\nconst int A_LAST = 3;";
    for project in with_glsl_compilers() {
        let shader = header(project.write("common.glsl", clean), &["A*"]);
        assert_eq!(
            ["A", "A_TYPE", "A_LONG", "A_LAST"].map(|name| answers(&shader, name)),
            [true, false, true, true]
        );
        let words = shader.words();
        project.write(
            "common.glsl",
            format!("\u{FEFF}{}", clean.replace('\n', "\r\n")),
        );
        assert_eq!(shader.words(), words);
    }
}

#[test]
fn an_error_in_a_header_has_its_own_line() {
    for project in with_glsl_compilers() {
        project.write(
            "common.glsl",
            "shared int a;\nshared int b;\nconst int A = missing;\n",
        );
        header(&project, &["A"]).fails_with(&["`missing`", "common.glsl:3:15"]);
    }
}

#[test]
fn a_macro_that_only_rust_uses_is_guarded_too() {
    let project = Project::new();
    project.write(
        "common.glsl",
        format!("#define SUM 1{}\n", "+1".repeat(100_000)),
    );
    header(&project, &["SUM"]).fails_with(&["`consts`"]);
}

#[cfg(all(unix, feature = "test-glslc"))]
#[test]
fn cached_answers_run_no_compiler() {
    let mut project = Project::new();
    project
        .mock_glslc("echo >> \"${0%/*}/runs\"; exec glslc \"$@\"")
        .write("target/debug/.cargo-lock", "");
    project.write("common.glsl", "#define A 1\n#define B 2\n");
    let runs = |constants: &[&str]| {
        assert!(answers(&header(&project, constants), constants[0]));
        project.snapshot()["runs"].len()
    };
    assert_eq!(
        [runs(&["A"]), runs(&["A"]), runs(&["B"]), runs(&["A"])],
        [1, 1, 2, 2]
    );
}

#[test]
fn stored_answers_of_version_1_open() {
    let mut project = Project::new();
    for (name, bytes) in files_below(&fixture("store-version-1-answers")) {
        project.write(&name, bytes);
    }
    project
        .set("INLAY_STORE", "check")
        .set("INLAY_COMPILER", "none");
    let shader = header(&project, &["MAX_*"])
        .with(|it| it.structs = vec![("Light".into(), BlockLayout::Std430)]);
    assert!(answers(&shader, "MAX_LIGHTS"));
    assert_eq!(
        shader.interface().resources[0].name,
        Some(Probed::struct_variable(0))
    );
}
