//! The tests of WESL, on a newer `wesl` than the workspace's Rust can build.

#[allow(dead_code, unexpected_cfgs)]
#[path = "../../../compile/tests/compile/project.rs"]
mod project;
#[path = "../../../compile/tests/compile/wesl.rs"]
mod wesl;

#[test]
fn a_condition_takes_a_block_of_declarations() {
    let mut project = project::Project::new();
    project.set("INLAY_COMPILER", "naga").write(
        "lib.wesl",
        "@if(A) { @group(0) @binding(0) var map: sampler;\nfn f() { _ = b; } } @else { fn f() {} }",
    );
    let shader = project.file(
        "x.wesl",
        "@compute @workgroup_size(1) fn main() { super::lib::f(); }",
    );
    assert!(!shader.compiled().wgsl.unwrap().text.contains("map"));
    shader
        .define("A", "1")
        .fails_with(&["`b`", "lib.wesl:2:14"]);
}
