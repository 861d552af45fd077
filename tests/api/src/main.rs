//! Stands in for rustdoc: documents the public crates, and skips the others.
//!
//! Stable rustdoc writes JSON only under `RUSTC_BOOTSTRAP`. Build scripts watch that variable, so
//! setting it for cargo itself would rebuild nearly every dependency.

use std::env;
use std::process::{Command, ExitCode};

const PUBLIC: [&str; 6] = ["", "_core", "_ash", "_vulkano", "_wgpu", "_reflect"];

fn main() -> ExitCode {
    let name = env::var("CARGO_CRATE_NAME");
    if name.is_ok_and(|name| !PUBLIC.map(|it| format!("spirv_inlay{it}")).contains(&name)) {
        return ExitCode::SUCCESS;
    }
    let status = Command::new("rustdoc")
        .args(env::args_os().skip(1))
        .env("RUSTC_BOOTSTRAP", "1")
        .status();
    ExitCode::from(u8::from(!status.expect("running rustdoc").success()))
}
