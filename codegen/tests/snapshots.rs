//! Whole expansions, for reviewers to read. `UPDATE_SNAPSHOTS=1` writes them anew.

use std::cell::RefCell;
use std::path::Path;
use std::{env, fs};

use spirv_inlay_codegen::Host;
use spirv_inlay_compile::Environment;

thread_local!(static SHOWN: RefCell<String> = const { RefCell::new(String::new()) });

fn expansion(options: &str) -> String {
    let folder = env!("CARGO_MANIFEST_DIR");
    let variable = |name: &str| (name == "CARGO_MANIFEST_DIR").then(|| folder.into());
    let host = Host {
        environment: Environment::read(&variable, folder.into(), []),
        features: vec!["glam-0_34"],
        variable: |_| None,
        locate: |_| None,
        lex: |text| text.parse().ok(),
        is_editor: false,
        show: |text| SHOWN.set(text.to_owned()),
    };
    let input = format!("spirv_inlay; dump: true, {options}")
        .parse()
        .unwrap();
    let tokens = spirv_inlay_codegen::shader(input, &host).to_string();
    assert!(!tokens.contains("compile_error"), "{tokens}");
    without_fingerprints(&SHOWN.take())
}

/// They come from the standard library's hasher, which may change.
fn without_fingerprints(text: &str) -> String {
    let mut parts = text.split("fingerprint: 0x");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |all, part| {
        all + "fingerprint: _" + part.trim_start_matches(|c: char| c.is_ascii_hexdigit())
    })
}

fn assert_snapshot(name: &str, options: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/snapshots")
        .join(name);
    let actual = format!("// shader! {{ {options} }}\n\n{}", expansion(options));
    if env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, &actual).unwrap();
    }
    let expected = fs::read_to_string(&path).unwrap();
    for (actual, expected) in actual.lines().zip(expected.lines()) {
        assert_eq!(actual, expected, "in {name}");
    }
    assert_eq!(
        actual.lines().count(),
        expected.lines().count(),
        "lines of {name}"
    );
}

#[test]
fn blocks_and_specialization() {
    assert_snapshot("sim.expanded", r#"path: "tests/snapshots/sim.comp""#);
}

#[test]
fn modules_with_shared_structs() {
    let shaders = r#"{ vs: { stage: "vertex", define: ["VERTEX"] }, fs: { stage: "fragment" } }"#;
    assert_snapshot(
        "draw.expanded",
        &format!(r#"path: "tests/snapshots/draw.glsl", math: "glam", shaders: {shaders}"#),
    );
}

#[test]
fn a_replaced_struct() {
    assert_snapshot(
        "replaced.expanded",
        r#"path: "tests/snapshots/replaced.comp", types: { Light: crate::Light }"#,
    );
}
