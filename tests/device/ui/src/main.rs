//! Wraps rustc for trybuild, and takes places in the library's source out of the errors.
//!
//! trybuild drops such line numbers only for dependencies that it has built itself. With them,
//! any edit of an adapter would change the expected errors.

use std::env;
use std::process::{Command, ExitCode, Stdio};

const FOLDERS: [&str; 4] = [
    "core/src/",
    "adapters/ash/src/",
    "adapters/vulkano/src/",
    "adapters/wgpu/src/",
];

fn main() -> ExitCode {
    let mut arguments = env::args_os().skip(1);
    let output = Command::new(arguments.next().expect("the path of rustc"))
        .args(arguments)
        .stdin(Stdio::inherit())
        .stdout(Stdio::inherit())
        .output()
        .expect("running rustc");
    let messages = String::from_utf8_lossy(&output.stderr);
    let mut rest = &*messages;
    while let Some((before, place)) = FOLDERS
        .iter()
        .filter_map(|it| rest.split_once(it))
        .min_by_key(|(before, _)| before.len())
    {
        eprint!("{before}$SPIRV_INLAY");
        rest = place.trim_start_matches(|c: char| c.is_alphanumeric() || "_/.:".contains(c));
    }
    eprint!("{rest}");
    ExitCode::from(u8::from(!output.status.success()))
}
