//! A copy of the crates in `user/`. Only `watched` has a build script.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const STEP: &str = include_str!("../../user/shaders/step.comp");

/// Stands in for glslc, and notes each run.
const COMPILER: &str = "#!/bin/sh\necho \"$*\" >>\"$0.log\"\nexec glslc \"$@\"\n";

pub fn dir() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("editor")
}

/// Without a built-in compiler, which would have to be built again.
pub fn create() {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    let checkout = package.ancestors().nth(2).unwrap();
    let _ = fs::remove_dir_all(dir());
    copy(&package.join("user"), &dir());
    fs::copy(checkout.join("Cargo.lock"), dir().join("Cargo.lock")).unwrap();

    let runtime = checkout.join("runtime");
    let manifest = |name: &str| {
        format!(
            "[package]\nname = \"{name}\"\nedition = \"2024\"\n[dependencies]\n\
             spirv-inlay = {{ path = {runtime:?}, default-features = false, features = [\"std\", \"ash-0_38\"] }}\n"
        )
    };
    let rest = "watched.path = \"watched\"\n[workspace]\n\
                [profile.dev]\ndebug = false\n[profile.dev.build-override]\ndebug = false\n";
    save("Cargo.toml", &(manifest("user") + rest));
    save("watched/Cargo.toml", &manifest("watched"));
    save("compiler", COMPILER);
    fs::set_permissions(dir().join("compiler"), fs::Permissions::from_mode(0o755)).unwrap();
}

/// It builds into the checkout's target folder, which has most of what the macros depend on.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut command = Command::new(program);
    (command.current_dir(dir()))
        .env("CARGO_TARGET_DIR", target)
        .env("INLAY_GLSLC", dir().join("compiler"))
        .env_remove("RUST_ANALYZER_USE_POSTCARD");
    for name in ["INLAY_CACHE", "INLAY_COMPILER", "INLAY_STORE", "OUT_DIR"] {
        command.env_remove(name);
    }
    command
}

/// Writes a file, and does not tell the editor.
pub fn save(file: &str, text: &str) {
    fs::write(dir().join(file), text).unwrap();
}

/// The check that an editor runs when a Rust file is saved.
pub fn check() {
    let mut cargo = command(env!("CARGO"));
    let output = cargo.args(["check", "--workspace"]).output().unwrap();
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{messages}");
}

/// How often a shader has been compiled.
pub fn compilations() -> usize {
    let log = fs::read_to_string(dir().join("compiler.log")).unwrap_or_default();
    log.lines().filter(|it| !it.contains("--version")).count()
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to);
        } else {
            fs::copy(from, to).unwrap();
        }
    }
}
