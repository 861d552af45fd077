//! The errors that users of the adapters meet. A new case is a new file in `cases/`. After changing
//! one, run this test with `TRYBUILD=overwrite` and read the difference.
//!
//! Each help has a twin in the same file: the wrong program with that help applied to the letter.
//! The `.stderr` shows no error for it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

/// The crates that a case can name.
const CRATES: [&str; 4] = ["spirv_inlay", "ash", "vulkano", "wgpu"];

#[test]
fn each_mistake_gives_its_error() {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let folder = target.join(concat!(
        "tests/trybuild/",
        env!("CARGO_PKG_NAME"),
        "/.cargo"
    ));
    let flags = extern_flags(target);
    fs::create_dir_all(&folder).unwrap();
    let shim = env!("CARGO_BIN_EXE_rustc-shim");
    let config = format!(
        "build.rustc-workspace-wrapper = {shim:?}\ntarget.'cfg(all())'.rustflags = {flags:?}\n"
    );
    fs::write(folder.join("config.toml"), config).unwrap();
    trybuild::TestCases::new().compile_fail("cases/*.rs");
}

/// rustc's flags for using [`CRATES`] as the workspace has checked them. As dependencies of this
/// package, trybuild would spend minutes on its own copies of wgpu and vulkano.
fn extern_flags(target: &Path) -> Vec<String> {
    // The selection of `scripts/test`, whose checked dependencies are then used again.
    let output = Command::new(env!("CARGO"))
        .args(["check", "--locked", "--workspace"])
        .args(["--exclude", "spirv-inlay-wgpu-30"])
        .args(["--exclude", "spirv-inlay-bindgen"])
        .args(["--lib", "--bins", "--examples"])
        .arg("--features=spirv-inlay-device-tests/wgpu,spirv-inlay-device-tests/vulkano")
        .args(["--message-format=json-render-diagnostics", "--target-dir"])
        .arg(target)
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    assert!(output.status.success(), "cargo check failed");

    let (mut folders, mut externs) = (BTreeSet::new(), Vec::new());
    for message in String::from_utf8(output.stdout).unwrap().lines() {
        let Some((_, files)) = message.split_once(r#""filenames":[""#) else {
            continue;
        };
        let file = Path::new(files.split('"').next().unwrap());
        folders.insert(format!("-Ldependency={}", file.parent().unwrap().display()));
        for name in CRATES {
            // What build scripts use is compiled in full, and its first file is an `.rlib`.
            let file_name = file.file_name().unwrap().to_str().unwrap();
            if file_name.starts_with(&format!("lib{name}-")) && file_name.ends_with(".rmeta") {
                externs.push(format!("--extern={name}={}", file.display()));
            }
        }
    }
    assert_eq!(externs.len(), CRATES.len(), "{externs:?}");
    externs.into_iter().chain(folders).collect()
}
