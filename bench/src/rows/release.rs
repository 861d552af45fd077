//! The rows that run the optimized programs of `bench/release`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{Bench, MANY, SHADERS};
use crate::project::{self, repository, work_dir};
use crate::race::{Contestant, at_least, at_most, race};
use crate::{Result, measure, modules};

/// Each library, and how often it reflects every module in a run: the slower, the fewer.
const LIBRARIES: [(&str, u32); 3] = [("inlay", 400), ("rspirv-reflect", 80), ("spirq", 10)];

/// Bytes of SPIR-V from which a module counts as large.
const LARGE: u64 = 16 << 10;

/// Blocks that are filled in a run.
const BLOCKS: usize = 20_000_000;

pub fn reflect(_: &mut Bench) -> Result<()> {
    let program = build("reflect")?;
    let mut modules = Vec::new();
    for file in modules::of_set(SHADERS)? {
        modules.push((fs::metadata(&file)?.len(), file));
    }
    modules.sort();
    println!("  The median module has {} bytes.", modules[SHADERS / 2].0);
    // Apart, so that a peer which is slow on large modules alone does not flatter the result.
    let (ordinary, large) = modules.split_at(modules.partition_point(|(size, _)| *size < LARGE));
    throughput(&program, "ordinary", ordinary)?;
    throughput(&program, "large", large)?;

    const PASSES: u32 = 20;
    let cost = race(&[Contestant::new(
        "rewriting the ordinary for wgpu",
        5,
        || {
            let mut command = Command::new(&program);
            command
                .args(["rewrite", &PASSES.to_string()])
                .args(ordinary.iter().map(|(_, file)| file));
            Ok(measure::run(command)?.0)
        },
    )])?[0];
    at_most(
        "ms for each",
        cost.wall * 1000.0 / f64::from(PASSES) / ordinary.len() as f64,
        5.0,
    );
    Ok(())
}

fn throughput(program: &Path, kind: &str, modules: &[(u64, PathBuf)]) -> Result<()> {
    let bytes: u64 = modules.iter().map(|(size, _)| size).sum();
    println!("  {} {kind} modules, {bytes} bytes in all:", modules.len());
    let costs = race(&LIBRARIES.map(|(library, passes)| {
        Contestant::new(format!("{library}, {passes} passes"), 5, move || {
            let mut command = Command::new(program);
            command.args([library, &passes.to_string()]);
            command.args(modules.iter().map(|(_, file)| file));
            Ok(measure::run(command)?.0)
        })
    }))?;
    let mut speeds = Vec::new();
    for ((library, passes), cost) in LIBRARIES.into_iter().zip(costs) {
        let speed = bytes as f64 * f64::from(passes) / 1e6 / cost.wall;
        println!("  {library}: {speed:.1} MB/s");
        speeds.push(speed);
    }
    let what = format!("{kind}, times the throughput of the faster peer");
    at_least(&what, speeds[0] / speeds[1].max(speeds[2]), 2.0);
    Ok(())
}

pub fn pack(_: &mut Bench) -> Result<()> {
    let program = build("pack")?;
    let run = |way: &str| {
        let mut command = Command::new(&program);
        command.args([way, &BLOCKS.to_string()]);
        measure::run(command)
    };
    println!("  {BLOCKS} blocks.");
    let ways = ["inlay", "by-hand"];
    let costs = race(&ways.map(|way| Contestant::new(way, MANY, move || Ok(run(way)?.0))))?;
    at_most(
        "times the hand-written struct",
        costs[0].wall / costs[1].wall,
        1.1,
    );
    at_most("allocations", run("inlay")?.1.trim().parse()?, 0.0);
    Ok(())
}

pub fn equal(_: &mut Bench) -> Result<()> {
    let program = &build("equal")?;
    let run = move |way: &str| {
        let mut command = Command::new(program);
        command.args([way, &BLOCKS.to_string()]);
        Ok(measure::run(command)?.0)
    };
    println!("  {BLOCKS} comparisons.");
    let costs =
        race(&["inlay", "derived"].map(|way| Contestant::new(way, MANY, move || run(way))))?;
    at_most("times the derived one", costs[0].wall / costs[1].wall, 2.0);
    Ok(())
}

fn build(program: &str) -> Result<PathBuf> {
    let target_dir = work_dir().join("targets/release");
    let arguments = ["build", "--release", "--bin", program];
    measure::run(project::cargo(
        &repository().join("bench/release"),
        &target_dir,
        &arguments,
    ))?;
    Ok(target_dir.join("release").join(program))
}
