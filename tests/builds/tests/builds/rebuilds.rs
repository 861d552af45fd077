//! Every change takes effect, and no change rebuilds nothing.

use std::fs;

use crate::user::{USES_VALUE, User};

#[test]
fn a_shader_and_its_nested_includes() {
    let user = User::new("includes");
    user.print_value_of(r#"path: "shaders/x.comp", include: ["lib"]"#)
        .write("shaders/x.comp", USES_VALUE)
        .write("shaders/value.glsl", "#include <deep/number.glsl>")
        .set_value("lib/deep/number.glsl", 7001);
    assert_eq!(user.run(), "7001");
    user.assert_fresh();

    assert_eq!(user.set_value("lib/deep/number.glsl", 7002).run(), "7002");
    assert_eq!(
        user.write("shaders/x.comp", USES_VALUE.replace("VALUE", "VALUE + 1"))
            .run(),
        "7003"
    );

    let build = || user.cargo(&["build"]).has_errors(1);
    user.write("lib/deep/number.glsl", "#error broken");
    build().says(&[
        "broken",
        "lib/deep/number.glsl:1:1",
        "included from shaders/value.glsl:1",
    ]);
    fs::remove_file(user.dir.join("lib/deep/number.glsl")).unwrap();
    build().says(&["cannot find `deep/number.glsl`"]);
    assert_eq!(user.set_value("lib/deep/number.glsl", 7003).run(), "7004");
    user.assert_fresh();
}

#[test]
fn a_changed_block_stops_the_rust_that_is_now_wrong() {
    let user = User::new("block");
    user.main("spirv_inlay::shader! { path: \"x.comp\" }\nfn main() { spirv_inlay::pack!(Data { result: 1 }); }")
        .set_value("value.glsl", 1)
        .write("x.comp", USES_VALUE);
    user.check().succeeds();
    user.write(
        "x.comp",
        USES_VALUE.replace("uint result;", "uint result, extra;"),
    );
    user.check().has_errors(1).says(&["extra"]);
}

#[test]
fn a_binary_at_a_path_with_odd_characters() {
    let (user, path) = (User::new("binary"), "größe #1 $x/a \"b\".spv");
    user.print_value_of(&format!("bytes: {path:?}"))
        .write("x.comp", USES_VALUE)
        .write(path, "");
    for value in [7001, 7002] {
        user.set_value("value.glsl", value)
            .command("glslc", &["x.comp", "-o", path])
            .succeeds();
        assert_eq!(user.run(), value.to_string());
    }
    user.assert_fresh();
}

#[test]
fn a_slang_import() {
    let user = User::new("import");
    user.print_value_of(r#"path: "x.slang""#).write(
        "x.slang",
        "import lib.number;\nRWStructuredBuffer<uint> results;\n\
         [shader(\"compute\")] [numthreads(1, 1, 1)] void run() { results[0] = value(); }",
    );
    for value in ["7001", "7002"] {
        user.write(
            "lib/number.slang",
            format!("public uint value() {{ return {value}; }}"),
        );
        assert_eq!(user.run(), value);
    }
    user.assert_fresh();
}

#[test]
fn the_variables_that_the_macro_reads() {
    let mut user = User::new("variables");
    user.print_value_of(r#"path: "x.comp", root_path_env: "SHADERS""#);
    for (folder, value) in [("a", 7001), ("b", 7002)] {
        user.write(&format!("{folder}/x.comp"), USES_VALUE)
            .set_value(&format!("{folder}/value.glsl"), value);
        let root = user.dir.join(folder);
        assert_eq!(user.set("SHADERS", root).run(), value.to_string());
    }
    user.assert_fresh();

    for (name, value, said) in [
        ("INLAY_COMPILER", "none", "there is no compiler"),
        ("INLAY_GLSLC", "no/such", "which is no program"),
        ("INLAY_STORE", "check", "not up to date"),
    ] {
        user.set(name, value)
            .cargo(&["build"])
            .has_errors(1)
            .says(&[said]);
        user.unset(name).cargo(&["build"]).succeeds();
    }
    user.unset("SHADERS")
        .cargo(&["build"])
        .has_errors(1)
        .says(&["SHADERS"]);
}

#[test]
fn a_rust_edit_does_not_run_the_compiler_unless_the_cache_is_off() {
    let mut user = User::new("cache");
    user.write(
        "counted",
        "#!/bin/sh\necho >> \"$0.runs\"\nexec glslc \"$@\"\n",
    );
    user.command("chmod", &["+x", "counted"]).succeeds();
    user.set("INLAY_GLSLC", "./counted")
        .write("x.comp", USES_VALUE)
        .set_value("value.glsl", 7001);
    let runs_after_edit = |user: &User| {
        user.print_value_of(r#"path: "x.comp""#)
            .check()
            .succeeds()
            .says(&["Checking user-cache"]);
        user.snapshot()["counted.runs"].len()
    };
    assert_eq!([runs_after_edit(&user), runs_after_edit(&user)], [1, 1]);
    assert_eq!(runs_after_edit(user.set("INLAY_CACHE", "off")), 2);
}

/// As under an editor, nothing that the first run of rustc is told leads to the target folder.
#[test]
fn the_cache_is_found_without_cargos_arguments() {
    let mut user = User::new("wrapped");
    let mock = crate::user::checkout().join("compile/tests/fixtures/mock-compiler");
    for name in ["wrapper", "glslc"] {
        std::os::unix::fs::symlink(&mock, user.dir.join(name)).unwrap();
    }
    let (wrapper, glslc) = (user.dir.join("wrapper"), user.dir.join("glslc"));
    user.write(
        "wrapper.sh",
        r#"elsewhere() {
            for argument; do
                shift
                [ "$previous" != --out-dir ] || argument=${0%/*}
                previous=$argument
                set -- "$@" "${argument#dependency=}"
            done
            "$@" >/dev/null 2>&1
        }
        case "$*" in *main.rs*) elsewhere "$@"; echo wrapper >> "${0%/*}/runs";; esac
        exec "$@""#,
    )
    .write(
        "glslc.sh",
        r#"echo glslc >> "${0%/*}/runs"; exec glslc "$@""#,
    )
    .write("x.comp", USES_VALUE)
    .set_value("value.glsl", std::process::id())
    .print_value_of(r#"path: "x.comp""#);
    user.set("RUSTC_WORKSPACE_WRAPPER", wrapper)
        .set("INLAY_GLSLC", glslc)
        .check()
        .succeeds();
    assert_eq!(user.snapshot()["runs"], b"glslc\nwrapper\n");
}
