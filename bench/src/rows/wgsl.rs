//! WGSL on wgpu 30, beside wgsl_to_wgpu, whose generated code is for that version.

use std::cell::Cell;

use super::clean::build;
use super::edits::race_after;
use super::{Bench, FEW, MANY, SHADERS};
use crate::project::{Project, Subject, write};
use crate::race::{Contestant, at_least, race};
use crate::{Result, wgsl_shaders};

const WGPU: &str =
    r#"wgpu = { version = "30", default-features = false, features = ["std", "vulkan", "wgsl"] }"#;

fn entrants(bench: &Bench) -> Result<Vec<(String, Project)>> {
    let set = wgsl_shaders::set(SHADERS);
    let modules = |body: &str| {
        let module = |name: &String| format!("pub mod {name} {{ {} }}\n", body.replace('@', name));
        String::from_iter(set.iter().map(|shader| module(&shader.name)))
    };
    let invocations = modules(r#"spirv_inlay::shader! { path: "shaders/@.wgsl" }"#);
    let ours = Project::new(Subject::Inlay, "wgsl", &set, &invocations)?;
    ours.edit_manifest(
        r#"["std"] }"#,
        &format!("[\"std\", \"wgsl\", \"wgpu-30\"] }}\n{WGPU}"),
    )?;
    ours.edit_manifest(r#""spirv-inlay/default""#, "")?;
    let mut entrants = vec![("inlay, separate".to_owned(), ours)];
    if bench.with_peers {
        let includes = modules(r#"include!(concat!(env!("OUT_DIR"), "/@.rs"));"#);
        let peer = Project::new(Subject::WgslToWgpu, "wgsl", &set, &includes)?;
        write(&peer.dir.join("build.rs"), include_str!("wgsl.rs.in"))?;
        entrants.push(("wgsl_to_wgpu".to_owned(), peer));
    }
    Ok(entrants)
}

pub fn clean(bench: &mut Bench) -> Result<()> {
    let (entrants, crates) = (entrants(bench)?, &Cell::new(0));
    let contestants = entrants
        .iter()
        .map(|(label, project)| Contestant::new(label, 1, move || build(project, crates)));
    if let [ours, peer] = race(&Vec::from_iter(contestants))?[..] {
        at_least("times faster than wgsl_to_wgpu", peer.wall / ours.wall, 1.0);
    }
    Ok(())
}

pub fn shader_edit(bench: &mut Bench) -> Result<()> {
    let entrants = entrants(bench)?;
    for (_, project) in &entrants {
        project.check()?;
    }
    let (ours, peers) = entrants.split_at(1);
    let shader = &wgsl_shaders::set(SHADERS)[SHADERS / 2];
    let costs = race_after(
        &|project| project.edit_shader(shader),
        &[(ours, MANY), (peers, FEW)],
    )?;
    if let [ours, peer] = costs.concat()[..] {
        at_least("times faster than wgsl_to_wgpu", peer.wall / ours.wall, 2.0);
    }
    Ok(())
}
