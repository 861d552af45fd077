//! What the feature `wgsl` brings along, and WGSL that a build script writes.

use std::fs;

use crate::user::{User, checkout, dependency};

fn crates(user: &User) -> String {
    let arguments = [
        "tree",
        "--edges=normal,build",
        "--prefix=none",
        "--format= {lib} ",
    ];
    user.cargo(&arguments).succeeds().stdout
}

#[test]
fn without_the_feature_there_is_no_naga_and_the_error_names_it() {
    let user = User::new("no-wgsl");
    user.write("x.wgsl", "@compute @workgroup_size(1) fn main() {}")
        .main("mod x { spirv_inlay::shader! { path: \"x.wgsl\" } }\nfn main() {}");
    assert!(!crates(&user).contains(" naga "));
    user.check()
        .has_errors(1)
        .says(&["x.wgsl, which is WGSL", "turn on the `wgsl` feature"]);
}

#[test]
fn the_manuals_build_script_joins_files_without_cpp() {
    let manual = fs::read_to_string(checkout().join("docs/wgsl.md")).unwrap();
    let block = |start: &str| {
        manual
            .split_once(start)
            .unwrap()
            .1
            .split_once("```")
            .unwrap()
            .0
    };
    let mut user = User::with_dependencies("joined", &dependency(&["wgsl"]));
    user.unset("INLAY_COMPILER");
    let main = "fn main() { print!(\"{}\", size_of::<draw::Camera>()); }";
    user.write("build.rs", block("// build.rs\n"))
        .main(&format!("{}{main}", block("// src/main.rs\n")))
        .write(
            "shaders/common.wgsl",
            "struct Camera { view: mat4x4f } // No line feed.",
        )
        .write(
            "shaders/draw.wgsl",
            "@group(0) @binding(0) var<uniform> camera: Camera;\n\
             @vertex fn main() -> @builtin(position) vec4f { return camera.view[0]; }",
        );
    let crates = crates(&user);
    assert!(
        crates.contains(" naga ") && !crates.contains(" cc ") && !crates.contains("_sys "),
        "{crates}"
    );
    assert_eq!(user.run(), "64");
    user.write(
        "shaders/common.wgsl",
        "struct Camera { view: mat4x4f, zoom: f32 }",
    );
    assert_eq!(user.run(), "80");
}
