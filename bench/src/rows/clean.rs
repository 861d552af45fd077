//! What a new user waits for.

use std::cell::Cell;
use std::collections::BTreeSet;

use super::{Bench, FEW};
use crate::invocations::{self, Form};
use crate::measure::{self, Cost};
use crate::project::{self, Project, Subject, work_dir};
use crate::race::{Contestant, at_least, at_most, race};
use crate::{Result, shaders};

pub fn clean(bench: &mut Bench) -> Result<()> {
    let set = shaders::set(1);
    let ours = invocations::project(Subject::Inlay, Form::Separate, &set)?;
    let peer = invocations::project(Subject::Vulkano, Form::Separate, &set)?;
    let (our_crates, peer_crates) = (Cell::new(0), Cell::new(0));
    let mut contestants = vec![Contestant::new("inlay, with glslc", FEW, || {
        build(&ours, &our_crates)
    })];
    if bench.with_peers {
        contestants.push(Contestant::new("vulkano and vulkano-shaders", 1, || {
            build(&peer, &peer_crates)
        }));
    }
    let costs = race(&contestants)?;
    at_most("crates", our_crates.get() as f64, 15.0);
    if let [ours, peer] = costs[..] {
        let what = format!("times faster than vulkano's {} crates", peer_crates.get());
        at_least(&what, peer.wall / ours.wall, 10.0);
    }
    Ok(())
}

pub fn build(project: &Project, crates: &Cell<usize>) -> Result<Cost> {
    measure::run(project.cargo(&["fetch"]))?;
    let target_dir = work_dir().join("targets/clean");
    project::remove(&target_dir)?;
    // The switch is for the subject's own features, so the peer keeps its defaults.
    let mut cargo = project::cargo(
        &project.dir,
        &target_dir,
        &["build", "--no-default-features"],
    );
    // Cargo builds downloaded crates this way. Ours come from a path, and would differ.
    cargo.env("CARGO_INCREMENTAL", "0");
    let (cost, output) = measure::run(cargo)?;
    let built = output
        .lines()
        .filter_map(|line| line.trim().strip_prefix("Compiling "));
    // One of them is the user's.
    crates.set(built.collect::<BTreeSet<_>>().len().saturating_sub(1));
    project::remove(&target_dir)?;
    Ok(cost)
}
