//! The benchmark behind `docs/performance.md`. Run it through `scripts/bench`.

mod floor;
mod invocations;
mod job_shaders;
mod measure;
mod modules;
mod project;
mod race;
mod random;
mod rows;
mod shaders;

use std::process::ExitCode;
use std::time::Instant;

use rows::{Bench, ROWS};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    let with_peers = names.extract_if(.., |name| name == "--no-peers").count() == 0;
    if let Some(name) = names
        .iter()
        .find(|name| ROWS.iter().all(|row| row.name != *name))
    {
        let rows = ROWS
            .map(|row| format!("  {:13}{}\n", row.name, row.title))
            .concat();
        return Err(format!(
            "`{name}` is no row\n\nusage: scripts/bench [--no-peers] [ROW]...\n{rows}"
        )
        .into());
    }
    let has_shaderc = ["SHADERC_LIB_DIR", "VULKAN_SDK"]
        .map(std::env::var_os)
        .iter()
        .any(Option::is_some);
    if with_peers && !has_shaderc {
        return Err(
            "the peers would build shaderc from source: set SHADERC_LIB_DIR or VULKAN_SDK".into(),
        );
    }

    let start = Instant::now();
    let mut bench = Bench::new(with_peers);
    for row in ROWS {
        if names.is_empty() || names.iter().any(|name| name == row.name) {
            println!("\n{}: {}", row.name, row.title);
            (row.run)(&mut bench)?;
        }
    }
    println!("\nThis took {} s.", start.elapsed().as_secs());
    Ok(())
}
