//! How the cost grows with the number of shaders, and with the size of one.

use super::edits::race_after;
use super::{Bench, FEW, MANY, SHADERS};
use crate::invocations::{self, Form};
use crate::project::{self, Project, Subject};
use crate::race::{Contestant, at_most, race};
use crate::shaders::{GAIN, Shader};
use crate::{Result, floor, modules, shaders};

pub fn thousand(_: &mut Bench) -> Result<()> {
    let team = |count| -> Result<Vec<_>> {
        let entrant = |form: Form| {
            let project = invocations::project(Subject::Inlay, form, &shaders::set(count))?;
            project.check()?;
            Ok((format!("{count}, {}", form.name()), project))
        };
        Form::BOTH.into_iter().map(entrant).collect()
    };
    let (small, large) = (team(SHADERS)?, team(10 * SHADERS)?);
    let costs = race_after(&Project::edit_rust, &[(&small, MANY), (&large, FEW)])?;
    for ((form, small), large) in Form::BOTH.iter().zip(&costs[0]).zip(&costs[1]) {
        let what = |figure| format!("{}, times the {figure} of 100", form.name());
        at_most(&what("time"), large.wall / small.wall, 12.0);
        at_most(&what("memory"), large.memory / small.memory, 12.0);
    }
    Ok(())
}

pub fn huge(_: &mut Bench) -> Result<()> {
    let module = modules::huge()?;
    println!("  The module has {} bytes.", module.len());
    let invocation = "spirv_inlay::shader! { path: \"shaders/huge.spv\" }\n";
    let project = Project::new(Subject::Inlay, "huge", &[], invocation)?;
    project::write(&project.dir.join("shaders/huge.spv"), &module)?;
    project.check()?;
    let floor = floor::of(&project, &[module])?;
    let team = [("inlay".to_owned(), project), ("floor".to_owned(), floor)];
    let costs = race_after(&Project::edit_rust, &[(&team, MANY)])?.concat();
    at_most("times the floor", costs[0].wall / costs[1].wall, 3.0);
    Ok(())
}

pub fn large_wgsl(_: &mut Bench) -> Result<()> {
    let entry_points = |count: usize| {
        String::from_iter((0..count).map(|n| {
            format!(
                "@group(0) @binding({n}) var<storage, read_write> b{n}: array<f32>;\n\
                 @compute @workgroup_size(64) fn e{n}() {{ b{n}[0] *= GAIN; }}\n"
            )
        }))
    };
    let lines = |count: usize| {
        let functions = (0..count / 5).map(|n| {
            format!("fn step{n}(x: f32) -> f32 {{\n    let y = x * {n}.5;\n    let z = sin(y) + GAIN;\n    return y * z;\n}}\n")
        });
        String::from_iter(functions) + &entry_points(1).replace("*= GAIN", "= step0(1)")
    };
    for (unit, sizes, source) in [
        (
            "entry points",
            [100, 400],
            &entry_points as &dyn Fn(usize) -> String,
        ),
        ("lines", [5_000, 50_000], &lines),
    ] {
        let mut contestants = Vec::new();
        for size in sizes {
            let set = [Shader {
                name: "large".into(),
                file: "large.wgsl".into(),
                stage: "compute",
                source: format!("const {GAIN};\n{}", source(size)),
            }];
            let module = invocations::module(Subject::Inlay, Form::Separate, &set);
            let project = Project::new(Subject::Inlay, &format!("large-{size}"), &set, &module)?;
            project.edit_manifest(r#"["std"]"#, r#"["std", "wgsl"]"#)?;
            project.edit_manifest(r#""spirv-inlay/default""#, "")?;
            project.check()?;
            contestants.push(Contestant::new(format!("{size} {unit}"), FEW, move || {
                project.edit_shader(&set[0]).and_then(|()| project.check())
            }));
        }
        let (costs, growth) = (race(&contestants)?, (sizes[1] / sizes[0]) as f64);
        at_most(
            "times the smaller",
            costs[1].cpu / costs[0].cpu,
            growth * 1.2,
        );
    }
    Ok(())
}
