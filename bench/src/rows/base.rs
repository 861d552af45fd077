//! The working tree beside an earlier commit: `BENCH_BASE`, or else `HEAD`.

use std::path::Path;
use std::process::Command;

use super::edits::race_after;
use super::{Bench, MANY, SHADERS};
use crate::invocations::{self, Form};
use crate::project::{self, Project, Subject, repository, work_dir};
use crate::shaders::Shader;
use crate::{Result, measure, shaders};

type Edit<'a> = &'a dyn Fn(&Project) -> Result<()>;

/// Gives the revision.
pub fn check_out_base() -> Result<String> {
    let revision = std::env::var("BENCH_BASE").unwrap_or("HEAD".into());
    let checkout = work_dir().join("base");
    project::remove(&checkout)?;
    let git = |arguments: &[&str]| {
        let mut command = Command::new("git");
        command.current_dir(repository()).args(arguments);
        measure::run(command)
    };
    let folder = checkout.to_string_lossy();
    git(&["clone", "--shared", "--no-checkout", ".", &folder])?;
    git(&[
        "-C",
        &folder,
        "checkout",
        "--detach",
        git(&["rev-parse", &revision])?.1.trim(),
    ])?;
    Ok(revision)
}

/// A crate that depends on the checkout of [`check_out_base`].
pub fn beside_base(variant: &str, set: &[Shader], module: &str) -> Result<Project> {
    let project = Project::new(Subject::Inlay, &format!("base-{variant}"), set, module)?;
    project.edit_manifest("../../../runtime", "../base/runtime")?;
    Ok(project)
}

pub fn base(_: &mut Bench) -> Result<()> {
    let revision = check_out_base()?;
    let (set, mut team) = (shaders::set(SHADERS), Vec::new());
    for form in Form::BOTH {
        let module = invocations::module(Subject::Inlay, form, &set);
        let earlier = beside_base(form.name(), &set, &module)?;
        team.push((format!("{revision}, {}", form.name()), earlier));
        team.push((
            format!("now, {}", form.name()),
            invocations::project(Subject::Inlay, form, &set)?,
        ));
    }
    let edits: [(&str, Edit<'_>); 3] = [
        ("a Rust edit", &Project::edit_rust),
        ("a shader edit", &|project| {
            project.edit_shader(&set[SHADERS / 2])
        }),
        ("emptying the cache", &Project::empty_cache),
    ];
    for (name, edit) in edits {
        println!("  After {name}:");
        // Emptying the cache takes the other crates' entries too.
        for (_, project) in &team {
            project.edit_rust()?;
            project.check()?;
        }
        let costs = race_after(edit, &[(&team, MANY)])?.concat();
        for ((form, pair), costs) in Form::BOTH.iter().zip(team.chunks(2)).zip(costs.chunks(2)) {
            print!(
                "  {}: {:.2} times as fast",
                form.name(),
                costs[0].wall / costs[1].wall
            );
            match (
                instructions(&pair[0].1, edit),
                instructions(&pair[1].1, edit),
            ) {
                (Ok(before), Ok(now)) => println!(
                    "; {before:.2} and {now:.2} billion instructions, {:.3} times",
                    before / now
                ),
                (Err(error), _) | (_, Err(error)) => {
                    println!("; instructions are not counted: {error}")
                }
            }
        }
    }
    Ok(())
}

/// The billions of instructions that rustc runs for a check after `edit`, as valgrind counts them.
fn instructions(project: &Project, edit: Edit<'_>) -> Result<f64> {
    let wrapper = Path::new(env!("CARGO_MANIFEST_DIR")).join("count-instructions");
    let check = || {
        let mut command = project.cargo(&["check"]);
        command.env("RUSTC_WORKSPACE_WRAPPER", &wrapper);
        measure::run(command)
    };
    // With a wrapper, cargo keeps another incremental cache, which the first check fills.
    project.edit_rust()?;
    check()?;
    edit(project)?;
    let output = check()?.1;
    let counts = output
        .lines()
        .filter_map(|line| line.split_once("I   refs:"));
    let counts = counts.filter_map(|(_, count)| count.trim().replace(',', "").parse::<f64>().ok());
    Ok(counts.reduce(f64::max).ok_or("valgrind printed no count")? / 1e9)
}
