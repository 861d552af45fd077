//! What the features `wgsl` and `wesl` bring along.

use crate::user::{PRINTS_VALUE, User, dependency};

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
fn wgsl_needs_no_cpp_and_no_linker_and_committed_wesl_needs_no_feature() {
    let mut user = User::with_dependencies("imports", &dependency(&["wgsl"]));
    let crates = crates(user.main(""));
    assert!(
        crates.contains(" naga ")
            && ![" cc ", "_sys ", " wesl "]
                .iter()
                .any(|it| crates.contains(it)),
        "{crates}"
    );
    let main = "@group(0) @binding(0) var<storage, read_write> result: u32;
        @compute @workgroup_size(1) fn main() { result = VALUE; }";
    user.main(&format!(
        "spirv_inlay::shader! {{ path: \"x.wgsl\" }}\n{PRINTS_VALUE}"
    ))
    .write("x.wgsl", format!("import package::value::VALUE;\n{main}"))
    .write("value.wesl", "const VALUE = 7001u;");
    user.check()
        .has_errors(1)
        .says(&["x.wgsl, which is WESL", "turn on the `wesl` feature"]);

    assert_eq!(
        user.manifest("imports", &dependency(&["wesl"])).run(),
        "7001"
    );
    user.write("value.wesl", "const VALUE = 7002u;");
    assert_eq!(user.set("INLAY_STORE", "write").run(), "7002");
    assert_eq!(
        user.unset("INLAY_STORE")
            .manifest("imports", &dependency(&[]))
            .run(),
        "7002"
    );
}
