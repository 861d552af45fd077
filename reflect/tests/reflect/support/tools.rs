//! Khronos's validator and compiler, as second opinions.

use std::io::Write;
use std::process::{Command, Stdio};

use spirv_inlay_reflect::words_from_bytes;

fn run(program: &str, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>, String> {
    let mut child = Command::new(program)
        .args(arguments)
        .arg("-")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8_lossy(&output.stderr).into())
    }
}

/// Under the lowest version of Vulkan that takes the module, with the loosest layout rules.
#[track_caller]
pub fn validate(words: &[u32]) {
    let vulkan = match words[1] >> 8 & 0xFF {
        0 => "vulkan1.0",
        1..=3 => "vulkan1.1",
        4 | 5 => "vulkan1.2",
        _ => "vulkan1.3",
    };
    let arguments = ["--target-env", vulkan, "--scalar-block-layout"];
    if let Err(complaint) = run("spirv-val", &arguments, &super::bytes(words)) {
        panic!("spirv-val: {complaint}");
    }
}

#[track_caller]
pub fn glslc(source: &str, arguments: &[&str]) -> Vec<u32> {
    match run(
        "glslc",
        &[arguments, &["-o", "-"]].concat(),
        source.as_bytes(),
    ) {
        Ok(bytes) => words_from_bytes(&bytes).unwrap(),
        Err(complaint) => panic!("glslc: {complaint}"),
    }
}
