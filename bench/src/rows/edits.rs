//! The edit-and-check loop.

use std::rc::Rc;

use super::{Bench, FEW, MANY, SHADERS};
use crate::invocations::{self, Form};
use crate::measure::Cost;
use crate::project::{Project, Subject};
use crate::race::{Contestant, at_least, at_most, fastest, race};
use crate::{Result, floor, modules, shaders};

/// A crate that has been checked once, and its label.
type Entrant = (String, Project);

/// Kept between rows, since that first check is slow.
pub type Peers = Rc<[Entrant]>;

pub fn rust_edit(bench: &mut Bench) -> Result<()> {
    let (ours, peers) = (ours()?, peers(bench)?);
    let words = modules::of_set(SHADERS)?.into_iter().map(std::fs::read);
    let words = words.collect::<std::io::Result<Vec<_>>>()?;
    let mut floors = Vec::new();
    for (form, (_, project)) in Form::BOTH.iter().zip(&ours) {
        floors.push((
            format!("floor, {}", form.name()),
            floor::of(project, &words)?,
        ));
    }
    let edit = &Project::edit_rust;
    let costs = race_after(edit, &[(&ours, MANY), (&floors, MANY), (&peers, FEW)])?;
    bench.peer_cost = compare(&costs[0], &costs[2], 20.0);
    for ((form, ours), floor) in Form::BOTH.iter().zip(&costs[0]).zip(&costs[1]) {
        let what = format!("{}, times the floor", form.name());
        at_most(&what, ours.wall / floor.wall, 2.0);
    }
    Ok(())
}

pub fn shader_edit(bench: &mut Bench) -> Result<()> {
    let (ours, peers) = (ours()?, peers(bench)?);
    let shader = &shaders::set(SHADERS)[SHADERS / 2];
    let edit = &|project: &Project| project.edit_shader(shader);
    let costs = race_after(edit, &[(&ours, MANY), (&peers, FEW)])?;
    compare(&costs[0], &costs[1], 8.0);
    Ok(())
}

/// The peers have no cache, so for them this is a Rust edit.
pub fn empty_cache(bench: &mut Bench) -> Result<()> {
    let peers = match bench.peer_cost {
        Some(cost) => vec![cost],
        None if !bench.with_peers => Vec::new(),
        None => race_after(&Project::edit_rust, &[(&peers(bench)?, FEW)])?.concat(),
    };
    let costs = race_after(&Project::empty_cache, &[(&ours()?, FEW)])?;
    compare(&costs[0], &peers, 4.0);
    Ok(())
}

/// A crate that depends on the shaders' crate, beside one that holds them and one that has none.
pub fn own_crate(_: &mut Bench) -> Result<()> {
    let holder = entrant(Subject::Inlay, Form::Separate)?;
    let name = format!("inlay-separate-{SHADERS}");
    let module = format!("pub use {}::shaders::*;\n", name.replace('-', "_"));
    let user = Project::new(Subject::Inlay, "user", &[], &module)?;
    let dependency = format!("[dependencies]\n{name} = {{ path = \"../{name}\" }}");
    user.edit_manifest("[dependencies]", &dependency)?;
    let bare = Project::new(Subject::Inlay, "bare", &[], "")?;
    let others = [
        ("shaders in a crate of their own".to_owned(), user),
        ("no shaders".to_owned(), bare),
    ];
    // In turns, each edit of the holder would make its user check it again.
    race_after(&Project::edit_rust, &[(&[holder], MANY)])?;
    for (_, project) in &others {
        project.check()?;
    }
    race_after(&Project::edit_rust, &[(&others, MANY)])?;
    Ok(())
}

fn entrant(subject: Subject, form: Form) -> Result<Entrant> {
    let project = invocations::project(subject, form, &shaders::set(SHADERS))?;
    project.check()?;
    Ok((format!("{}, {}", subject.name(), form.name()), project))
}

fn ours() -> Result<Vec<Entrant>> {
    Form::BOTH
        .into_iter()
        .map(|form| entrant(Subject::Inlay, form))
        .collect()
}

fn peers(bench: &mut Bench) -> Result<Peers> {
    if bench.with_peers && bench.peers.is_none() {
        bench.peers = Some(Rc::new([
            entrant(Subject::Vulkano, Form::Separate)?,
            entrant(Subject::Vulkano, Form::Grouped)?,
            entrant(Subject::VkShaderMacros, Form::Separate)?,
        ]));
    }
    Ok(bench.peers.clone().unwrap_or_default())
}

/// Races `cargo check` after `edit`. Each team has its number of runs, and gets its costs.
pub fn race_after(
    edit: &dyn Fn(&Project) -> Result<()>,
    teams: &[(&[Entrant], usize)],
) -> Result<Vec<Vec<Cost>>> {
    let mut contestants = Vec::new();
    for (team, runs) in teams {
        contestants.extend(team.iter().map(|(label, project)| {
            Contestant::new(label, *runs, move || {
                edit(project).and_then(|()| project.check())
            })
        }));
    }
    let mut costs = race(&contestants)?.into_iter();
    Ok(teams
        .iter()
        .map(|(team, _)| costs.by_ref().take(team.len()).collect())
        .collect())
}

/// Holds both of our forms against the fastest peer in any form, and gives that peer's cost.
fn compare(ours: &[Cost], peers: &[Cost], target: f64) -> Option<Cost> {
    let peer = (!peers.is_empty()).then(|| fastest(peers))?;
    for (form, ours) in Form::BOTH.iter().zip(ours) {
        let what = format!("{}, times faster than the fastest peer", form.name());
        at_least(&what, peer.wall / ours.wall, target);
    }
    Some(peer)
}
