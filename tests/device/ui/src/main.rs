//! Wraps rustc for trybuild, and takes places in the runtime crate's source out of the errors.
//!
//! trybuild drops such line numbers only for dependencies that it has built itself. With them,
//! any edit of an adapter would change the expected errors.

use std::env;
use std::process::{Command, ExitCode, Stdio};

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
    while let Some((before, place)) = rest.split_once("runtime/src/") {
        eprint!("{before}$SPIRV_INLAY");
        rest = place.trim_start_matches(|c: char| c.is_alphanumeric() || "_/.:".contains(c));
    }
    eprint!("{rest}");
    ExitCode::from(u8::from(!output.status.success()))
}
