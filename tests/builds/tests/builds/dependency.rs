//! Ways to depend on spirv-inlay, and what that brings along.

use std::collections::BTreeSet;

use crate::user::{USES_VALUE, User, dependency};

/// Uses all three macros through `path`.
fn program(path: &str) -> String {
    format!(
        "use {path}::{{bytemuck, prelude::*}};
        mod step {{ {path}::shader! {{ path: \"x.comp\" }} }}

        #[derive(Clone, Copy, ShaderLayout)]
        #[inlay(crate = {path}, matches = step::Data)]
        #[repr(C)]
        struct Mine {{ result: u32 }}

        fn main() {{
            let data = pack!(step::Data {{ result: Mine {{ result: 7 }}.result }});
            print!(\"{{}}\", bytemuck::cast::<_, u32>(data));
        }}"
    )
}

#[test]
fn without_default_features_there_is_no_cpp() {
    let user = User::new("tree");
    user.main("fn main() {}");
    let arguments = [
        "tree",
        "--edges=normal,build",
        "--prefix=none",
        "--format={lib}",
    ];
    let tree = user.cargo(&arguments).succeeds().stdout;
    let crates: BTreeSet<_> = tree.split_whitespace().filter(|it| *it != "(*)").collect();
    assert!(crates.contains("spirv_inlay_compile"), "{crates:?}");
    let builds_cpp = |name: &&str| ["cc", "cmake"].contains(name) || name.ends_with("_sys");
    assert!(!crates.iter().any(builds_cpp), "{crates:?}");
}

/// A crate can have a panic handler only if nothing that it depends on links `std`.
#[test]
fn without_the_std_feature_nothing_links_std() {
    let user = User::new("bare");
    let code = "#![no_std]\nspirv_inlay::shader! { path: \"x.comp\" }\n\
        #[panic_handler] fn stop(_: &core::panic::PanicInfo) -> ! { loop {} }";
    user.write("src/lib.rs", code)
        .write("x.comp", USES_VALUE)
        .set_value("value.glsl", 1);
    user.check().says(&["duplicate lang item `panic_impl`"]);
    for feature in [
        "ash-0_38",
        "glam-0_34",
        "half",
        "mint",
        "nalgebra-0_35",
        "serde",
    ] {
        user.manifest(
            "bare",
            &dependency(&[]).replace("\"std\"", &format!("{feature:?}")),
        );
        user.check().succeeds();
    }
}

#[test]
fn a_renamed_dependency_works() {
    let renamed = dependency(&[]).replace("spirv-inlay = {", "gpu = { package = \"spirv-inlay\",");
    let user = User::with_dependencies("renamed", &renamed);
    user.main(&program("gpu"))
        .write("x.comp", USES_VALUE)
        .set_value("value.glsl", 1);
    assert_eq!(user.run(), "7");
}

#[test]
fn a_reexported_dependency_works_and_paths_are_the_callers() {
    let user = User::with_dependencies("reexported", "user-engine.path = \"engine\"");
    let manifest = format!(
        "[package]\nname = \"user-engine\"\nedition = \"2024\"\n[dependencies]\n{}",
        dependency(&[])
    );
    user.write("engine/Cargo.toml", manifest)
        .write("engine/src/lib.rs", "pub use spirv_inlay as gpu;");
    user.main(&program("user_engine::gpu"))
        .write("src/x.comp", USES_VALUE)
        .set_value("src/value.glsl", 1);
    assert_eq!(user.run(), "7");
}
