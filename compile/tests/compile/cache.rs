//! The cache saves work and never changes a result.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use spirv_inlay_compile::VulkanVersion;

use crate::project::{Project, Shader, USES_VALUE};

const CACHE: &str = "target/debug/inlay-cache";

/// A project whose target folder cargo has marked.
fn project() -> Project {
    let project = Project::new();
    project
        .set_value(1)
        .write("x.comp", USES_VALUE)
        .write("target/debug/.cargo-lock", "");
    project
}

fn entries(project: &Project) -> Vec<PathBuf> {
    let entries = fs::read_dir(project.dir.join(CACHE)).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn uncached(project: &Project, shader: &Shader) -> Vec<u32> {
    let outcome = spirv_inlay_compile::compile(&shader.request, &project.environment_with(&[]));
    outcome.result.unwrap().words
}

/// Whether the shader came from the cache, which shows in that no entry was written. Either way
/// its words must be right.
#[track_caller]
fn hits(project: &Project, shader: &Shader) -> bool {
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30);
    for path in entries(project) {
        File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(long_ago)
            .unwrap();
    }
    assert_eq!(shader.words(), uncached(project, shader));
    let entries = entries(project);
    assert!(!entries.is_empty());
    entries
        .iter()
        .all(|path| path.metadata().unwrap().modified().unwrap() == long_ago)
}

#[test]
fn a_hit_gives_all_that_the_compiler_gave() {
    let project = project();
    let shader = project
        .file(
            "x.comp",
            USES_VALUE.replace("450\n", "450\n#extension GL_NO_such : enable\n"),
        )
        .with(|it| it.debug = true);
    let (cold, warm) = (shader.outcome(), shader.outcome());
    assert_eq!(format!("{cold:?}"), format!("{warm:?}"));
    assert_eq!(warm.result.unwrap().warnings.len(), 1);
    assert!(hits(&project, &shader));
}

#[test]
fn every_input_is_in_the_key() {
    let project = project();
    let shader = project.path("x.comp");
    assert!(!hits(&project, &shader));
    assert!(!hits(project.set_value(2), &shader));
    assert!(!hits(
        project.write("x.comp", USES_VALUE.replace("uint", "int")),
        &shader
    ));
    let variants = [
        shader.define("result", "a"),
        shader.define("result", "b"),
        shader.with(|it| it.stage = Some(spirv_inlay_compile::Stage::Vertex)),
        shader.with(|it| it.vulkan_version = Some(VulkanVersion::V1_1)),
        shader.with(|it| it.debug = true),
    ];
    assert!(variants.iter().all(|variant| !hits(&project, variant)));
    assert!(
        variants
            .iter()
            .chain([&shader])
            .all(|variant| hits(&project, variant))
    );
}

#[test]
fn an_include_that_newly_shadows_another_is_noticed() {
    let project = project();
    let shader = project
        .file("shaders/y.comp", USES_VALUE)
        .include("first")
        .include(".");
    let before = shader.words();
    assert!(!hits(
        project.write("first/value.glsl", "#define VALUE 2"),
        &shader
    ));
    assert!(!hits(
        project.write("shaders/value.glsl", "#define VALUE 3"),
        &shader
    ));
    assert_ne!(shader.words(), before);
}

#[cfg(unix)]
#[test]
fn a_program_runs_again_only_when_it_was_replaced() {
    let mut project = project();
    let module = crate::project::bytes(&project.path("x.comp").words());
    project.write("glslc.spv", module);
    project.mock_glslc("echo >> \"$0.runs\"; for last; do :; done; cp \"$0.spv\" \"$last\"");
    let runs = |project: &Project| {
        project.path("x.comp").words();
        project.snapshot()["glslc.runs"].len()
    };
    assert_eq!([runs(&project), runs(&project)], [1, 1]);
    // The copy has the size and the time of the original.
    let copied = std::process::Command::new("cp")
        .arg("-p")
        .arg(crate::project::fixture("mock-compiler"))
        .arg(project.dir.join("newer"))
        .status();
    assert!(copied.unwrap().success());
    assert_eq!(runs(project.link("glslc", "newer")), 2);
}

#[test]
fn a_damaged_entry_costs_a_recompile() {
    let project = project();
    let shader = project.path("x.comp");
    shader.words();
    let path = entries(&project).remove(0);
    let whole = fs::read(&path).unwrap();
    for at in (0..whole.len())
        .step_by(whole.len() / 24)
        .chain([16, whole.len() - 1])
    {
        let mut flipped = whole.clone();
        flipped[at] ^= 0x80;
        for damaged in [&flipped, &whole[..at]] {
            fs::write(&path, damaged).unwrap();
            assert!(!hits(&project, &shader), "byte {at}");
        }
    }
    assert!(hits(&project, &shader));
}

#[test]
fn parallel_builds_of_different_text_each_get_their_own_words() {
    let project = project();
    project.write("shaders/y.comp", USES_VALUE);
    std::thread::scope(|scope| {
        for value in 1..=3 {
            // The root decides which include is found, and all three compete for one entry.
            project.write(
                &format!("{value}/own/value.glsl"),
                format!("#define VALUE {value}"),
            );
            let shader = project
                .path("../shaders/y.comp")
                .include("own")
                .with(|it| it.root = Some(("ROOT".into(), value.to_string().into())));
            let expected = uncached(&project, &shader);
            scope.spawn(move || (0..30).for_each(|_| assert_eq!(shader.words(), expected)));
        }
    });
    assert_eq!(entries(&project).len(), 1);
}

#[cfg(unix)]
#[test]
fn a_writer_that_is_killed_leaves_the_old_entry() {
    if let Some(project) = crate::project::doomed_project() {
        project.path("x.comp").words();
        return;
    }
    let project = project();
    let shader = project.path("x.comp");
    shader.words();
    crate::project::die_while_writing(
        "cache::a_writer_that_is_killed_leaves_the_old_entry",
        project.set_value(2),
    );
    assert_eq!(
        entries(&project).len(),
        2,
        "half an entry should lie beside the whole one"
    );
    assert!(hits(project.set_value(1), &shader));
    assert!(!hits(project.set_value(2), &shader));
}

#[test]
fn a_cache_that_cannot_be_written_costs_a_recompile() {
    // A file in the folder's place stops even an administrator.
    let blocked = project();
    let shader = blocked.write(CACHE, "").path("x.comp");
    assert_eq!(shader.words(), uncached(&blocked, &shader));

    let project = project();
    let shader = project.path("x.comp");
    shader.words();
    let folder = project.dir.join(CACHE);
    let writable = folder.metadata().unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&folder, read_only).unwrap();
    assert!(hits(&project, &shader));
    project.set_value(2);
    assert_eq!(shader.words(), uncached(&project, &shader));
    fs::set_permissions(&folder, writable).unwrap();
}

#[test]
fn edits_replace_the_entry() {
    let project = project();
    (0..10).for_each(|value| _ = project.set_value(value).path("x.comp").words());
    assert_eq!(entries(&project).len(), 1);
}

#[test]
fn nothing_is_written_when_it_is_off_or_cargo_does_not_own_the_folder() {
    let mut project = project();
    let before = project.snapshot();
    project.set("INLAY_CACHE", "off").path("x.comp").words();
    assert_eq!(project.snapshot(), before);

    fs::remove_file(project.dir.join("target/debug/.cargo-lock")).unwrap();
    project.set("INLAY_CACHE", "").path("x.comp").words();
    assert!(entries(&project).is_empty());
}

#[test]
fn the_folder_is_found_however_rustc_is_called() {
    let old = "target/debug/deps";
    let new = "target/debug/build/game/0123456789abcdef/out";
    let cases: [(&str, &[&str]); 6] = [
        (".cargo-lock", &["--out-dir=target/debug/deps"]),
        (
            ".cargo-lock",
            &["-L", "native=lib", "-L", "dependency=target/debug/deps"],
        ),
        (".cargo-lock", &["-Ldependency=target/debug/deps"]),
        (
            ".cargo-lock",
            &[
                "--out-dir",
                "elsewhere",
                "-L",
                "dependency=target/debug/deps",
            ],
        ),
        (".cargo-lock", &["@absent", "@arguments"]),
        (".cargo-build-lock", &["--out-dir", new]),
    ];
    for (mark, arguments) in cases {
        let project = Project::new();
        project
            .write(
                "arguments",
                format!("--edition=2024\r\n--out-dir\r\n{old}\r\n"),
            )
            .write(&format!("target/debug/{mark}"), "");
        let request = project.set_value(1).file("x.comp", USES_VALUE).request;
        let outcome = spirv_inlay_compile::compile(&request, &project.environment_with(arguments));
        assert!(outcome.result.is_ok());
        assert_eq!(entries(&project).len(), 1, "{arguments:?}");
    }
}
