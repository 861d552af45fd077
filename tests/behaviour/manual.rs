//! What the manual repeats from elsewhere is still so.

use std::fs;
use std::path::Path;

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path))
        .unwrap()
        .replace("\r\n", "\n")
}

#[test]
fn shaders_in_the_manual_are_those_that_its_snippets_compile() {
    for page in [
        "../README.md",
        "../docs/blocks.md",
        "../docs/specialization.md",
    ] {
        let page = read(page);
        assert!(page.contains("```glsl\n// "));
        for block in page.split("```glsl\n// ").skip(1) {
            let (name, excerpt) = block.split_once("```").unwrap().0.split_once('\n').unwrap();
            assert!(read(name).contains(excerpt), "{name} lacks:\n{excerpt}");
        }
    }
}

#[test]
fn the_guide_shows_the_shader_that_its_program_runs() {
    assert!(read("../docs/guide.md").contains(&read("../examples/shaders/scale.wgsl")));
}

#[test]
fn the_wesl_in_the_manual_is_what_its_snippet_compiles() {
    assert!(read("../docs/wgsl.md").contains(&read("cases/wesl/paint.wesl")));
}

#[test]
fn the_options_page_has_the_macros_table() {
    assert!(read("../docs/options.md").contains(&read("../runtime/src/docs/options.md")));
}

#[test]
fn the_pipelines_page_has_the_derives_tables() {
    let docs = read("../runtime/src/docs/set.md").replace("[`Program`]", "`Program`");
    assert!(read("../docs/pipelines.md").contains(&docs[docs.find("| Field holds").unwrap()..]));
}

#[test]
fn errors_in_the_manual_are_those_of_the_ui_tests() {
    let cases = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("ui/cases")).unwrap();
    let paths = cases.map(|entry| entry.unwrap().path());
    let errors: String = (paths.filter(|path| path.extension().unwrap() == "stderr"))
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    let squeezed = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    let errors = squeezed(&errors);
    for page in [
        "../README.md",
        "../docs/blocks.md",
        "../docs/pipelines.md",
        "../docs/specialization.md",
    ]
    .map(read)
    {
        assert!(page.contains("```text"));
        for block in page.split("```text").skip(1) {
            for error in block.split_once("```").unwrap().0.split("\n\n") {
                assert!(errors.contains(&squeezed(error)), "no test gives:{error}");
            }
        }
    }
}
