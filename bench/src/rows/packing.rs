//! What a `pack!` costs rustc over a plain literal.

use super::base::{beside_base, check_out_base};
use super::{Bench, MANY};
use crate::Result;
use crate::project::{Project, Subject};
use crate::race::{Contestant, at_most, race};

const USES: usize = 100;
const MEMBERS: usize = 12;

fn module(wrapper: &str) -> String {
    let list = |item: fn(usize) -> String| String::from_iter((0..MEMBERS).map(item));
    let members = list(|index| format!("vec4 m{index}; "));
    let values = list(|index| format!("m{index}: value, "));
    let functions = (0..USES).map(|index| {
        format!("#[allow(unused_parens)] pub fn fill{index}(value: [f32; 4]) -> cs::Block {{ {wrapper}(cs::Block {{ {values} }}) }}\n")
    });
    format!(
        "pub mod cs {{ spirv_inlay::shader! {{ stage: \"compute\", src: \"#version 450
            layout(binding = 0) uniform Block {{ {members} }}; void main() {{}}\" }} }}\n{}",
        String::from_iter(functions)
    )
}

pub fn packing(_: &mut Bench) -> Result<()> {
    let (revision, packed) = (check_out_base()?, module("spirv_inlay::pack!"));
    let projects = [
        (
            "literals",
            Project::new(Subject::Inlay, "literals", &[], &module(""))?,
        ),
        (
            "pack!",
            Project::new(Subject::Inlay, "packs", &[], &packed)?,
        ),
        (&*revision, beside_base("packs", &[], &packed)?),
    ];
    let mut contestants = Vec::new();
    for (label, project) in &projects {
        project.check_from_scratch()?;
        contestants.push(Contestant::new(*label, MANY, || {
            project.check_from_scratch()
        }));
    }
    let costs = race(&contestants)?;
    let [now, before] = [1, 2].map(|at| (costs[at].wall - costs[0].wall) * 1000.0 / USES as f64);
    println!("  Each adds {now:.1} ms, and at {revision} {before:.1} ms.");
    at_most("milliseconds for each", now, 8.0);
    Ok(())
}
