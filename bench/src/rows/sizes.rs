//! How the cost grows with the number of shaders, and with the size of one.

use super::edits::race_after;
use super::{Bench, FEW, MANY, SHADERS};
use crate::invocations::{self, Form};
use crate::project::{self, Project, Subject};
use crate::race::at_most;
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
