//! Stands in for rustdoc: documents the two public crates, and skips the others.
//!
//! Stable rustdoc writes JSON only under `RUSTC_BOOTSTRAP`. Build scripts watch that variable, so
//! setting it for cargo itself would rebuild nearly every dependency.

use std::env;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let name = env::var("CARGO_CRATE_NAME");
    if name.is_ok_and(|name| name != "spirv_inlay" && name != "spirv_inlay_reflect") {
        return ExitCode::SUCCESS;
    }
    let status = Command::new("rustdoc")
        .args(env::args_os().skip(1))
        .env("RUSTC_BOOTSTRAP", "1")
        .status();
    ExitCode::from(u8::from(!status.expect("running rustdoc").success()))
}
