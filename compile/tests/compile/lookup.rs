//! Where shaders and their includes are found.

use crate::project::{EMPTY, Project, USES_VALUE, with_glsl_compilers};

#[test]
fn a_path_starts_beside_the_rust_file_or_the_manifest() {
    let project = Project::new();
    project.write("src/a.comp", EMPTY).write("b.comp", EMPTY);
    assert_eq!(project.path("a.comp").files(), ["src/a.comp"]);
    assert_eq!(project.path("b.comp").files(), ["b.comp"]);
    assert_eq!(project.path("../b.comp").files(), ["b.comp"]);
    project.path("c.vert").fails_with(&[
        "cannot find `c.vert`",
        "tried c.vert",
        "tried src/c.vert",
    ]);
    project
        .path("src")
        .fails_with(&["tried src, which is a folder"]);
    project.path("B.comp\0").fails_with(&["cannot find"]);
}

#[test]
fn two_different_files_at_those_places_are_an_error() {
    let project = Project::new();
    project
        .write("src/x.comp", EMPTY)
        .file("x.comp", EMPTY)
        .words();
    project.file("x.comp", USES_VALUE).fails_with(&[
        "could be two different files",
        "found src/x.comp",
        "found x.comp",
    ]);
}

#[test]
fn a_path_from_the_manifest_works_where_the_rust_file_is_unknown() {
    let project = Project::new();
    project.write("src/x.comp", EMPTY);
    let in_editor = |path| project.path(path).with(|it| it.invoking_file = None);
    in_editor("src/x.comp").words();
    in_editor("x.comp").fails_with(&["from the folder of Cargo.toml"]);
}

#[test]
fn a_root_takes_the_place_of_both() {
    let project = Project::new();
    project
        .write("out/x.comp", USES_VALUE)
        .write("lib/value.glsl", "#define VALUE 1");
    let shader = project
        .file("x.comp", EMPTY)
        .include("lib")
        .with(|it| it.root = Some(("ROOT".into(), "out".into())));
    assert_eq!(shader.files(), ["out/x.comp", "lib/value.glsl"]);
}

#[test]
fn quotes_look_beside_the_file_first_and_angles_never() {
    let project = Project::new();
    for dir in ["shaders", "first", "second"] {
        project.write(&format!("{dir}/value.glsl"), "#define VALUE 1");
    }
    let quoted = project.file("shaders/x.comp", USES_VALUE).include("first");
    assert_eq!(quoted.files()[1], "shaders/value.glsl");
    let angled = project.file(
        "shaders/x.comp",
        USES_VALUE.replace("\"value.glsl\"", "<value.glsl>"),
    );
    assert_eq!(
        angled
            .include("none")
            .include("first")
            .include("second")
            .files()[1],
        "first/value.glsl"
    );
    angled.fails_with(&["searches only the folders in `include"]);
}

#[test]
fn files_of_one_name_are_told_apart() {
    let source =
        "#version 450\n#include \"a/x.comp\"\n#include \"b/x.comp\"\nvoid main() { a(); b(); }\n";
    for project in with_glsl_compilers() {
        project
            .write("a/x.comp", "void a() {}")
            .write("b/x.comp", "void b() {}");
        project.file("x.comp", source).words();
        project
            .write("b/x.comp", "void b() { nope; }")
            .path("x.comp")
            .fails_with(&["--> b/x.comp:1:12"]);
    }
}

#[test]
fn an_include_that_is_not_reached_need_not_exist() {
    let source = "#version 450\n// #include \"a\"\n/*\n#include \"b\"\n*/\n#ifdef EXTRA\n#include \"c\"\n#endif\nvoid main() {}\n";
    for project in with_glsl_compilers() {
        let shader = project.file("x.comp", source);
        shader.words();
        shader
            .define("EXTRA", "1")
            .fails_with(&["cannot find `c`", "x.comp:7:1"]);
    }
}

#[test]
fn an_include_that_cannot_be_used_is_still_tracked() {
    let project = Project::new();
    let shader = project
        .write("value.glsl", b"\x89PNG\0\0")
        .file("x.comp", USES_VALUE);
    shader.fails_with(&["value.glsl is not text", "x.comp:2:1"]);
    assert_eq!(shader.files(), ["x.comp", "value.glsl"]);
}
