//! Committed SPIR-V.

use std::fs;

use spirv_inlay_compile::{Optimize, Stage, VulkanVersion, compile};

use crate::project::{Project, USES_VALUE, assert_has, files_below, fixture, members};

/// A project whose `x.comp` has been stored, and that has no compiler any more.
fn stored() -> (Project, Vec<u32>) {
    let mut project = Project::new();
    project.set_value(1).write("x.comp", USES_VALUE);
    let words = project.set("INLAY_STORE", "write").path("x.comp").words();
    project.set("INLAY_STORE", "").set("INLAY_COMPILER", "none");
    (project, words)
}

fn stored_file(project: &Project, extension: &str) -> String {
    let is_it = |name: &String| name.starts_with("inlay-spirv/") && name.ends_with(extension);
    project.snapshot().into_keys().find(is_it).unwrap()
}

fn convert_to_crlf(project: &Project) {
    for (name, bytes) in project
        .snapshot()
        .into_iter()
        .filter(|it| !it.0.ends_with(".spv"))
    {
        project.write(
            &name,
            String::from_utf8(bytes).unwrap().replace('\n', "\r\n"),
        );
    }
}

#[test]
fn stored_words_need_no_compiler_in_any_folder_and_with_either_line_ending() {
    let (project, words) = stored();
    let moved = project.moved();
    convert_to_crlf(&moved);
    let before = moved.snapshot();
    assert_eq!(moved.path("x.comp").words(), words);
    assert_eq!(
        moved.path("x.comp").files()[2..],
        [stored_file(&moved, ".spv"), stored_file(&moved, ".txt")]
    );
    assert_eq!(moved.snapshot(), before);
}

#[test]
fn the_same_files_are_stored_in_any_folder() {
    let (project, _) = stored();
    let mut moved = project.moved();
    fs::remove_dir_all(moved.dir.join("inlay-spirv")).unwrap();
    moved
        .set("INLAY_COMPILER", "")
        .set("INLAY_STORE", "write")
        .path("x.comp")
        .words();
    assert_eq!(moved.snapshot(), project.snapshot());
}

#[test]
fn without_a_compiler_the_error_names_what_changed() {
    let (project, _) = stored();
    let shader = project.path("x.comp");
    shader
        .define("A", "2")
        .fails_with(&["no compiler", "now asked for with the option `define A=2`"]);
    shader
        .with(|it| it.vulkan_version = Some(VulkanVersion::V1_1))
        .fails_with(&["`vulkan_version 1.1`"]);
    project
        .file("y.comp", USES_VALUE)
        .fails_with(&["y.comp was never stored"]);
    project
        .inline(USES_VALUE)
        .with(|it| it.stage = Some(Stage::Compute))
        .fails_with(&["the inline shader has changed"]);

    project
        .write("value.glsl", "#include \"more.glsl\"")
        .write("more.glsl", "");
    shader.fails_with(&["value.glsl has changed", "more.glsl is newly included"]);
    fs::remove_file(project.dir.join("value.glsl")).unwrap();
    shader.fails_with(&["value.glsl is missing"]);
    project
        .set_value(1)
        .file("x.comp", USES_VALUE.replace("uint", "int"))
        .fails_with(&["x.comp has changed"]);
}

#[test]
fn with_a_compiler_stale_words_are_passed_over_and_left_alone() {
    let (mut project, words) = stored();
    let before = project.set_value(2).snapshot();
    assert_ne!(
        project.set("INLAY_COMPILER", "").path("x.comp").words(),
        words
    );
    assert_eq!(project.snapshot(), before);
}

#[test]
fn check_mode_fails_on_stale_words_even_with_a_compiler() {
    let (mut project, words) = stored();
    project
        .set("INLAY_COMPILER", "")
        .set("INLAY_STORE", "check");
    assert_eq!(project.path("x.comp").words(), words);
    let before = project.set_value(2).snapshot();
    project.path("x.comp").fails_with(&[
        "not up to date",
        "value.glsl has changed",
        "INLAY_STORE=write",
    ]);
    assert_eq!(project.snapshot(), before);

    let fresh = project.set("INLAY_STORE", "write").path("x.comp").words();
    assert_eq!(
        project.set("INLAY_STORE", "check").path("x.comp").words(),
        fresh
    );
    assert_eq!(project.snapshot().len(), before.len());
}

#[test]
fn damaged_files_are_never_used() {
    let (project, _) = stored();
    let (module, record) = (stored_file(&project, ".spv"), stored_file(&project, ".txt"));
    let files = project.snapshot();
    let text = str::from_utf8(&files[&record]).unwrap();
    let mut other = files[&module].clone();
    other[8] ^= 1;
    let damages: [(&str, Vec<u8>, &str); 7] = [
        (&module, other, "is not the module that was stored"),
        (&module, files[&module][..30].into(), "cut short"),
        (
            &module,
            b"version https://git-lfs".into(),
            "Git LFS pointer",
        ),
        (&record, Vec::new(), "is damaged"),
        (
            &record,
            format!("{text}<<<<<<< HEAD\n").into(),
            "is damaged at `<<<<<<< HEAD`",
        ),
        (
            &record,
            text.replace("store 1", "store 2").into(),
            "has format version 2",
        ),
        (
            &record,
            text.split("module ").next().unwrap().into(),
            "is cut short",
        ),
    ];
    for (name, content, cause) in damages {
        project
            .write(name, content)
            .path("x.comp")
            .fails_with(&[name, cause]);
        project.write(name, &files[name]);
    }
}

#[test]
fn storing_that_fails_leaves_what_was_stored() {
    let (mut project, _) = stored();
    let before = project.write("value.glsl", "#define VALUE nope").snapshot();
    project
        .set("INLAY_STORE", "write")
        .path("x.comp")
        .fails_with(&["no compiler"]);
    project
        .set("INLAY_COMPILER", "")
        .path("x.comp")
        .fails_with(&["nope"]);
    assert_eq!(project.snapshot(), before);

    let mut blocked = Project::new();
    blocked.set_value(1).write("inlay-spirv", "");
    blocked
        .set("INLAY_STORE", "write")
        .file("x.comp", USES_VALUE)
        .fails_with(&["cannot store SPIR-V in inlay-spirv"]);
}

#[cfg(unix)]
#[test]
fn storing_that_is_killed_leaves_what_was_stored() {
    if let Some(mut project) = crate::project::doomed_project() {
        project.set("INLAY_STORE", "write").path("x.comp").words();
        return;
    }
    let (project, words) = stored();
    crate::project::die_while_writing(
        "store::storing_that_is_killed_leaves_what_was_stored",
        project.set_value(2),
    );
    assert_eq!(project.set_value(1).path("x.comp").words(), words);
}

#[test]
fn a_downloaded_crate_is_neither_stored_into_nor_checked() {
    let mut project = Project::new();
    let request = project.set_value(1).file("x.comp", USES_VALUE).request;
    project.write("arguments", "--cap-lints\nallow\n");
    for arguments in [
        &["--cap-lints", "allow"][..],
        &["--cap-lints=allow"],
        &["@arguments"],
    ] {
        for mode in ["write", "check"] {
            let environment = project.set("INLAY_STORE", mode).environment_with(arguments);
            assert!(compile(&request, &environment).result.is_ok());
        }
    }
    assert!(!project.dir.join("inlay-spirv").exists());
}

#[test]
fn a_generated_shader_is_found_in_another_target_folder() {
    let mut project = Project::new();
    let build = |project: &mut Project, out_dir: &str| {
        project.write(&format!("{out_dir}/x.comp"), crate::project::EMPTY);
        project
            .set("OUT_DIR", out_dir)
            .path("x.comp")
            .with(|it| it.root = Some(("OUT_DIR".into(), out_dir.into())))
            .words()
    };
    let words = build(project.set("INLAY_STORE", "write"), "first/out");
    assert_eq!(
        build(project.set("INLAY_STORE", "check"), "second/out"),
        words
    );
}

/// Published crates hold such files. Never store this fixture anew, and never edit it.
#[test]
fn version_1_of_the_format_opens() {
    let mut project = Project::new();
    for (name, bytes) in files_below(&fixture("store-version-1")) {
        project.write(&name, bytes);
    }
    project
        .set("INLAY_STORE", "check")
        .set("INLAY_COMPILER", "none");
    let file = project
        .path("shaders/my step.comp")
        .include("lib")
        .define("SCALE", "100 % 7");
    let optimized = file.with(|it| {
        (it.optimize, it.debug) = (Some(Optimize::Size), true);
        it.vulkan_version = Some(VulkanVersion::V1_2);
    });
    let inline = project
        .inline(USES_VALUE)
        .with(|it| it.stage = Some(Stage::Vertex));

    assert_eq!(members(&file.interface()), [("wind", 0), ("drag", 12)]);
    assert_has(
        &file.compiled().warnings[0],
        &["GL_NO_such", "my step.comp:2:12"],
    );
    assert_eq!(optimized.interface().version, (1, 5));
    assert!(optimized.compiled().reference.is_some());
    assert_eq!(members(&inline.interface()), [("result", 0)]);
}

#[test]
fn shaders_of_one_name_under_two_variables_are_stored_apart() {
    let mut project = Project::new();
    for (variable, size) in [("A", 1), ("B", 2)] {
        let source = format!("#version 450\nlayout(local_size_x = {size}) in;\nvoid main() {{}}");
        project.write(&format!("{variable}/x.comp"), source);
    }
    let mut build = |mode| {
        project.set("INLAY_STORE", mode);
        ["A", "B"].map(|variable| {
            let root = Some((variable.into(), variable.into()));
            project.path("x.comp").with(|it| it.root = root).words()
        })
    };
    assert_eq!(build("write"), build("check"));
}

/// These name their stage, their module or their entry point in the source. Never store this
/// fixture anew, and never edit it.
#[test]
fn what_a_compiler_would_be_asked_about_opens_without_one() {
    let mut project = Project::new();
    for (name, bytes) in files_below(&fixture("store-version-1-source")) {
        project.write(&name, bytes);
    }
    project
        .set("INLAY_STORE", "check")
        .set("INLAY_COMPILER", "none");
    let names = ["pragma.glsl", "parts.slang", "marked.hlsl"]
        .map(|path| project.path(path).interface().entry_points.remove(0).name);
    assert_eq!(names, ["main", "sow", "paint"]);
}

/// The record has fingerprints of files that are not UTF-8. Never store this fixture anew, and
/// never edit it.
#[test]
fn latin_1_files_open_without_a_compiler() {
    let mut project = Project::new();
    for (name, bytes) in files_below(&fixture("store-version-1-latin-1")) {
        project.write(&name, bytes);
    }
    project
        .set("INLAY_STORE", "check")
        .set("INLAY_COMPILER", "none");
    let shader = project.path("x.comp");
    assert_eq!(members(&shader.interface()), [("result", 0)]);
    assert!(crate::project::text(&shader.words()).contains("Größe %u"));

    let mut edited = project.snapshot().remove("mixed.glsl").unwrap();
    edited[3] += 1;
    project.write("mixed.glsl", edited);
    shader.fails_with(&["mixed.glsl has changed"]);
}

/// Format 1 records a file in Latin-1 exactly as it does the same text in UTF-8.
#[test]
fn the_offsets_in_wgsl_from_a_latin_1_file_still_hold() {
    let source = "// Größe\noverride n = 1u;\n@compute @workgroup_size(n) fn main() {}\n";
    let mut project = Project::new();
    project
        .set("INLAY_COMPILER", "naga")
        .set("INLAY_STORE", "write");
    project.file("x.wgsl", source).words();

    project
        .set("INLAY_COMPILER", "none")
        .set("INLAY_STORE", "check");
    let latin_1 = Vec::from_iter(source.chars().map(|c| c as u8));
    let wgsl = project.file("x.wgsl", latin_1).compiled().wgsl.unwrap();
    let declaration = wgsl.overrides[0].declaration.clone();
    assert_eq!(&wgsl.text[declaration], "override n = 1u;");
}

/// The same text is expected on Windows, so what one system commits is up to date on the other.
#[test]
fn a_record_is_the_same_on_every_system() {
    let outer = Project::new();
    let mut project = Project::at(outer.dir.join("my größe"));
    project.set("INLAY_STORE", "write");
    project.write("lib é/value.glsl", "#define VALUE 1\r\n");
    project.write("src/my shaders/x.comp", USES_VALUE.replace('\n', "\r\n"));
    project
        .path("my shaders\\x.comp")
        .include("..\\lib é")
        .words();
    let name = stored_file(&project, ".txt");
    let record = String::from_utf8(project.snapshot()[&name].clone()).unwrap();
    assert_eq!(
        format!("{name}\n{}", record.split("module ").next().unwrap()),
        "inlay-spirv/x.comp-d79522a91244.txt\n\
         spirv-inlay store 1\n\
         source src/my shaders/x.comp\n\
         option lang glsl\n\
         option stage compute\n\
         option include ..\\lib é\n\
         option from src\n\
         input d20fbf6b54555fee02b7df5d70e5dfd5 src/my shaders/x.comp\n\
         input d0a118ce64446308b57b45c805602316 lib é/value.glsl\n"
    );
}
