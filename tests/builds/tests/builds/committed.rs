//! Committed SPIR-V, from storing it to building without a compiler.

use std::fs;

use crate::user::{PRINTS_VALUE, USES_VALUE, User, dependency};

fn user(name: &str) -> User {
    let user = User::new(name);
    let inline = format!(
        "mod inline {{ spirv_inlay::shader! {{ stage: \"vertex\", include: [\"shaders\"], src: r#\"{USES_VALUE}\"# }} }}"
    );
    user.main(&format!("spirv_inlay::shader! {{ path: \"shaders/x.comp\", optimize: \"size\" }}\n{inline}\n{PRINTS_VALUE}"))
        .write("shaders/x.comp", USES_VALUE)
        .set_value("shaders/value.glsl", 7001);
    user
}

fn store(user: &mut User) {
    user.set("INLAY_STORE", "write")
        .cargo(&["check", "--all-targets"])
        .succeeds();
    user.unset("INLAY_STORE");
}

#[test]
fn storing_and_checking_work_on_a_warm_target_folder() {
    let mut user = user("warm");
    let check = |user: &mut User| user.set("INLAY_STORE", "check").check();
    user.cargo(&["check", "--all-targets"]).succeeds();
    assert!(!user.dir.join("inlay-spirv").exists());
    store(&mut user);
    let stored = user.snapshot();

    fs::remove_dir_all(user.dir.join("inlay-spirv")).unwrap();
    store(&mut user);
    assert_eq!(user.snapshot(), stored);
    check(&mut user).succeeds();

    let before = user.set_value("shaders/value.glsl", 7002).snapshot();
    check(&mut user)
        .has_errors(2)
        .says(&["shaders/value.glsl has changed", "INLAY_STORE=write"]);
    assert_eq!(user.unset("INLAY_STORE").run(), "7002");
    assert_eq!(user.snapshot(), before);
    store(&mut user);
    check(&mut user).succeeds();
}

#[test]
fn a_checkout_on_another_machine_needs_no_compiler() {
    let mut author = user("author");
    store(&mut author);
    author.write(".gitignore", "*.spv\n");

    // This is how git checks text out on Windows.
    let mut reader = User::new("reader");
    let prefix = format!("--prefix={}/", reader.dir.display());
    for arguments in [
        &["init"][..],
        &["add", "."],
        &[
            "-c",
            "core.autocrlf=true",
            "checkout-index",
            "--all",
            "--force",
            &prefix,
        ],
    ] {
        author.command("git", arguments).succeeds();
    }
    assert!(reader.snapshot()["shaders/x.comp"].ends_with(b"\r\n"));
    reader.manifest("reader", &dependency(&[]));
    assert_eq!(reader.set("INLAY_COMPILER", "none").run(), "7001");
    reader.assert_fresh();

    reader.write("shaders/x.comp", USES_VALUE.replace("uint", "int"));
    reader
        .check()
        .has_errors(1)
        .says(&["shaders/x.comp has changed", "INLAY_STORE=write"]);
}

/// docs.rs has a read-only source, and neither a compiler nor the variables that lead to one.
#[test]
fn the_docs_build_from_a_read_only_source_with_nothing_on_path() {
    let mut user = user("docs");
    store(&mut user);
    let sysroot = user
        .command("rustc", &["--print", "sysroot"])
        .succeeds()
        .stdout;
    let document = format!(
        "PATH='{}/bin' VULKAN_SDK= INLAY_GLSLC= \"$0\" doc --no-deps --locked",
        sysroot.trim()
    );
    let script = format!("chmod -R a-w .; {document}; status=$?; chmod -R u+w .; exit $status");
    let cargo_doc = |user: &User| user.command("sh", &["-c", &script, env!("CARGO")]);

    // Whatever is not the user's crate is built while there is a linker on PATH.
    user.cargo(&["doc", "--no-deps"]).succeeds();
    let before = user.set_value("shaders/value.glsl", 7002).snapshot();
    cargo_doc(&user).says(&["there is no compiler", "shaders/value.glsl has changed"]);
    assert_eq!(user.snapshot(), before);

    let before = user.set_value("shaders/value.glsl", 7001).snapshot();
    cargo_doc(&user).succeeds().says(&["Documenting user-docs"]);
    assert_eq!(user.snapshot(), before);
}
