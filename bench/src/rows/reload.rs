//! What hot reloading takes, and what watching costs.

use std::fs::File;
use std::time::SystemTime;

use super::{Bench, FEW, SHADERS};
use crate::invocations::{self, Form};
use crate::project::{self, Project, Subject, repository};
use crate::race::{Contestant, at_least, at_most, race};
use crate::{Result, measure, shaders};

const FILES: usize = 1000;

pub fn reload(_: &mut Bench) -> Result<()> {
    let mut set = shaders::set(SHADERS);
    set.iter_mut()
        .for_each(|shader| shader.source += "#include \"everywhere.glsl\"\n");
    let includes: String = (1..FILES)
        .map(|n| format!("#include \\\"many/{n}.glsl\\\"\n"))
        .collect();
    let module = format!(
        "{}pub mod many {{ spirv_inlay::shader! {{ stage: \"compute\", src: \"#version 450\n{includes}void main() {{}}\" }} }}
        pub const ALL: &[spirv_inlay::EntryPoint] = &[{}];
        pub const FIRST: &str = \"shaders/{}\";",
        invocations::module(Subject::Inlay, Form::Grouped, &set),
        set.iter().map(|shader| format!("{}::entry::MAIN,", shader.name)).collect::<String>(),
        set[0].file,
    );
    let project = Project::new(Subject::Inlay, "reload", &set, &module)?;
    project.edit_manifest("[\"std\"]", "[\"std\", \"reload\"]")?;
    project::write(
        &project.dir.join("src/main.rs"),
        include_str!("reload.rs.in"),
    )?;
    project::write(&project.dir.join("shaders/everywhere.glsl"), "\n")?;
    for n in 1..=FILES {
        project::write(&project.dir.join(format!("many/{n}.glsl")), "\n")?;
    }
    let output = measure::run(project.cargo(&["run"]))?.1;
    let figure = |name: &str| -> Result<f64> {
        let line = output.lines().find_map(|line| line.strip_prefix(name));
        Ok(line.ok_or("the program gave no figure")?.trim().parse()?)
    };
    let one = figure("one:")?;
    println!("  the first save: {:.0} ms", figure("first:")?);
    at_most("ms for a later save", one, 150.0);
    println!(
        "  a header of {SHADERS} shaders: {:.0} ms",
        figure("header:")?
    );
    at_most("% of a core for 1,000 files", figure("idle:")?, 1.0);
    let messages = measure::run(project.cargo(&["build", "--message-format=json"]))?.1;
    let builds = messages
        .lines()
        .filter(|line| line.contains("build-script-executed") && line.contains("glslang-sys"));
    at_most("builds of glslang", builds.count() as f64, 1.0);

    // Without the compile of the shader, which the cache spares, and without the restart.
    let rebuild = || {
        File::options()
            .write(true)
            .open(repository().join("shaders/live/waves.frag"))?
            .set_modified(SystemTime::now())?;
        let arguments = [
            "build",
            "-p",
            "spirv-inlay-examples",
            "--features",
            "live",
            "--bin",
            "live",
        ];
        Ok(measure::run(project::cargo(
            repository(),
            &repository().join("target"),
            &arguments,
        ))?
        .0)
    };
    rebuild()?;
    let cost = race(&[Contestant::new(
        "rebuilding the `live` example",
        FEW,
        rebuild,
    )])?[0];
    at_least("times sooner than that", cost.wall * 1000.0 / one, 20.0);
    Ok(())
}
