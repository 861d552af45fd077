//! What a user of the guide waits for: shaders with their sets and pipelines.
//!
//! WGSL is on wgpu 30, beside wgsl_to_wgpu, whose generated code is for that version.

use std::cell::Cell;

use super::clean::build;
use super::edits::race_after;
use super::{Bench, FEW, MANY, SHADERS};
use crate::Result;
use crate::invocations::{self, Form};
use crate::job_shaders::{self, Language};
use crate::project::{Project, Subject, write};
use crate::race::{Contestant, at_least, at_most, race};

const WGPU: &str =
    r#"wgpu = { version = "30", default-features = false, features = ["std", "vulkan", "wgsl"] }"#;

/// Our crate, with sets and pipelines in `game` or without.
fn ours(language: Language, has_sets: bool) -> Result<(String, Project)> {
    let set = job_shaders::set(language, SHADERS);
    let (name, features) = match language {
        Language::Wgsl => (
            "wgsl",
            format!("[\"std\", \"wgsl\", \"wgpu-30\"] }}\n{WGPU}"),
        ),
        Language::Glsl => ("glsl", "[\"std\", \"ash-0_38\"] }".to_owned()),
    };
    let part = if has_sets { "with-sets" } else { "alone" };
    let module = invocations::module(Subject::Inlay, Form::Separate, &set);
    let project = Project::new(Subject::Inlay, &format!("{name}-{part}"), &set, &module)?;
    project.edit_manifest(r#"["std"] }"#, &features)?;
    if language == Language::Wgsl {
        project.edit_manifest(r#""spirv-inlay/default""#, "")?;
    }
    if has_sets {
        project.write_module("game", &job_shaders::sets_and_pipelines(language, &set))?;
    }
    Ok((format!("inlay, {part}"), project))
}

fn peer(language: Language) -> Result<(String, Project)> {
    let set = job_shaders::set(language, SHADERS);
    if language == Language::Glsl {
        let module = invocations::module(Subject::Vulkano, Form::Separate, &set);
        let project = Project::new(Subject::Vulkano, "jobs", &set, &module)?;
        return Ok((Subject::Vulkano.name().into(), project));
    }
    let includes = set.iter().map(|it| {
        let name = &it.name;
        format!("pub mod {name} {{ include!(concat!(env!(\"OUT_DIR\"), \"/{name}.rs\")); }}\n")
    });
    let project = Project::new(
        Subject::WgslToWgpu,
        "jobs",
        &set,
        &String::from_iter(includes),
    )?;
    write(&project.dir.join("build.rs"), include_str!("guide.rs.in"))?;
    Ok((Subject::WgslToWgpu.name().into(), project))
}

pub fn wgsl_clean(bench: &mut Bench) -> Result<()> {
    let (mut entrants, crates) = (vec![ours(Language::Wgsl, true)?], &Cell::new(0));
    entrants.extend(bench.with_peers.then(|| peer(Language::Wgsl)).transpose()?);
    let contestants = entrants
        .iter()
        .map(|(label, project)| Contestant::new(label, 1, move || build(project, crates)));
    if let [ours, peer] = race(&Vec::from_iter(contestants))?[..] {
        at_least("times faster than wgsl_to_wgpu", peer.wall / ours.wall, 1.0);
    }
    Ok(())
}

pub fn wgsl(bench: &mut Bench) -> Result<()> {
    edits(bench, Language::Wgsl, MANY)
}

pub fn glsl(bench: &mut Bench) -> Result<()> {
    edits(bench, Language::Glsl, FEW)
}

fn edits(bench: &Bench, language: Language, peer_runs: usize) -> Result<()> {
    let ours = [ours(language, true)?, ours(language, false)?];
    let peers = Vec::from_iter(bench.with_peers.then(|| peer(language)).transpose()?);
    for (_, project) in ours.iter().chain(&peers) {
        project.check()?;
    }
    let shader = &job_shaders::set(language, SHADERS)[SHADERS / 2];
    let compare = |name: &str, target: f64, edit: &dyn Fn(&Project) -> Result<()>| -> Result<()> {
        println!("  After {name}:");
        let costs = race_after(edit, &[(&ours[..1], MANY), (&peers, peer_runs)])?;
        if let [ours, peer] = costs.concat()[..] {
            at_least("times faster than the peer", peer.cpu / ours.cpu, target);
        }
        Ok(())
    };
    compare("a new line above the sets", 1.0, &|it| it.add_line("game"))?;
    compare("a new line above the shaders", 1.0, &Project::edit_rust)?;
    compare("a shader edit", 2.0, &|it| it.edit_shader(shader))?;

    println!("  Without the incremental cache:");
    let mut contestants = Vec::new();
    for (label, project) in &ours {
        project.check_from_scratch()?;
        contestants.push(Contestant::new(label, FEW, || project.check_from_scratch()));
    }
    let costs = race(&contestants)?;
    let share = costs[0].cpu / costs[1].cpu - 1.0;
    at_most("sets and pipelines, as a share of the shaders", share, 0.5);
    Ok(())
}
