//! Every kind of generated item, with the dependency renamed, under the strictest lints.

#![no_std]
#![forbid(
    unsafe_code,
    non_snake_case,
    non_camel_case_types,
    missing_debug_implementations
)]
#![deny(
    warnings,
    missing_docs,
    unused_qualifications,
    unused_results,
    rust_2018_idioms
)]
#![deny(clippy::pedantic, clippy::nursery)]

use inlay::prelude::*;

/// Public, so that everything needs its docs.
pub mod step {
    inlay::shader! { path: "step.comp", vulkan_version: "1.2", math: "glam" }
}

/// Private and unused, and with no prelude.
#[no_implicit_prelude]
mod unused {
    ::inlay::shader! { path: "step.comp", vulkan_version: "1.2", names: "shader", derives: [PartialOrd] }
}

/// Modules, shared structs and a replacement.
pub mod variants {
    inlay::shader! {
        path: "step.comp",
        vulkan_version: "1.2",
        types: { Particle: super::Particle },
        shaders: { gen: {}, long: { define: [("TAPS", "9")] }, bare: { generate_structs: false } },
    }
}

/// A struct of the user's.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable, ShaderLayout)]
#[inlay(crate = inlay, matches = step::Particle)]
#[repr(C)]
pub struct Particle {
    position: [f32; 3],
    life: f32,
    velocity: [f32; 3],
    _pad: f32,
}

/// Values in a constant.
pub const SPECIALIZATION: step::Specialization = step::Specialization::new()
    .with_use_gravity(false)
    .checked();

/// A program in a constant.
pub const PROGRAM: Program<'static> = Program::link(&[step::entry::MAIN]);

/// `pack!`, with every member and with a base.
#[must_use]
pub fn sim(first: Particle) -> step::SimParams {
    let push = pack!(step::Push {
        delta_time: 0.5,
        r#gen: true,
        target: 0
    });
    pack!(step::SimParams {
        first,
        r#type: push.r#gen,
        ..step::SimParams::ZERO
    })
}

#[test]
fn it_works_too() {
    let sim = sim(Particle {
        life: 2.0,
        ..Particle::ZERO
    });
    assert_eq!((sim.first.life.to_bits(), sim.r#type), (2_f32.to_bits(), 1));
    assert_eq!(PROGRAM.bindings().count(), 3);
}

/// Permutations, with a constant that differs.
pub mod permuted {
    inlay::shader! {
        stage: "compute",
        variants: { TYPE: bool, TAPS: { Few: 2, Many: 9 } },
        consts: ["HALF"],
        shaders: { first: {}, second: { debug: true } },
        src: "#version 450\nconst int HALF = TAPS / 2;\n#if TYPE\nshared int x;\n#endif\nvoid main() {}",
    }
}
