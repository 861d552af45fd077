//! `pack!`, and structs of the user's in the place of generated ones.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec3};
use spirv_inlay::prelude::*;

use crate::support::floats;

mod step {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        struct Particle { vec3 position; float life; vec3 velocity; };
        layout(binding = 0) uniform Sim {
            mat4 world; mat3 spin; vec3 gravity; float damping; float weights[4]; bool enabled;
            Particle first; uint type;
        } sim;
        layout(binding = 1) buffer Particles { uint count; Particle items[]; } particles;
        void main() { particles.items[0].life = sim.damping; }
    " }
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, ShaderLayout)]
#[inlay(matches = step::Particle, matches = step::ParticlesElement)]
#[repr(C)]
struct Particle {
    position: Vec3,
    life: f32,
    velocity: Vec3,
    _pad: f32,
}

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[inlay(matches = step::Particles)]
#[repr(C)]
struct Counted {
    count: u32,
    _pad: [u32; 3],
}

const SPARK: Particle = Particle {
    position: Vec3::X,
    life: 2.0,
    velocity: Vec3::new(3.0, 4.0, 5.0),
    _pad: 0.0,
};

#[test]
fn every_member_lands_on_its_bytes_and_padding_is_zero() {
    let damping = 0.9;
    let sim = pack!(step::Sim {
        world: Mat4::from_translation(Vec3::new(7.0, 8.0, 9.0)),
        spin: Mat3::from_cols_array(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]),
        gravity: Vec3::NEG_Y,
        damping,
        weights: [0.25; 4],
        enabled: true,
        first: SPARK,
        r#type: 0,
    });
    let floats = floats(sim.as_bytes());
    assert_eq!(floats[12..16], [7.0, 8.0, 9.0, 1.0]);
    assert_eq!(
        floats[16..28],
        [1.0, 2.0, 3.0, 0.0, 4.0, 5.0, 6.0, 0.0, 7.0, 8.0, 9.0, 0.0]
    );
    assert_eq!(floats[28..32], [0.0, -1.0, 0.0, 0.9]);
    assert_eq!(floats[32..48], [0.25, 0.0, 0.0, 0.0].repeat(4));
    assert_eq!(floats[48].to_bits(), 1);
    assert_eq!(floats[52..60], [1.0, 0.0, 0.0, 2.0, 3.0, 4.0, 5.0, 0.0]);
}

#[test]
fn a_base_gives_the_other_members() {
    let base = pack!(step::Sim {
        damping: 0.5,
        enabled: true,
        ..Default::default()
    });
    let sim = pack!(step::Sim {
        damping: base.damping * 2.0,
        ..base
    });
    assert_eq!((sim.damping, sim.enabled), (1.0, 1));
}

#[test]
fn values_are_evaluated_once_in_the_order_written() {
    let mut calls = 0;
    let mut next = || {
        calls += 1;
        calls
    };
    let sim = pack!(step::Sim {
        r#type: next(),
        enabled: next(),
        ..step::Sim::ZERO
    });
    assert_eq!((sim.r#type, sim.enabled, calls), (1, 2, 2));
}

#[test]
fn commas_and_angles_inside_a_value_do_not_end_it() {
    fn first<A, B>(a: A, _: B) -> A {
        a
    }
    let (a, b) = (1_u32, 2_u32);
    let sim = pack!(step::Sim {
        enabled: a < b,
        damping: first::<f32, u8>(0.5, 0),
        r#type: a << 2 | u32::from(b > a),
        weights: <[f32; 4] as Default>::default().map(|weight| weight + 1.0),
        ..step::Sim::ZERO
    });
    assert_eq!(
        (sim.enabled, sim.damping, sim.r#type, sim.weights[3]),
        (1, 0.5, 5, 1.0)
    );
}

impl step::Particle {
    fn living(life: f32) -> Self {
        pack!(Self {
            position: [0.0; 3],
            life,
            velocity: Vec3::ONE
        })
    }
}

#[test]
fn it_nests_and_takes_self() {
    let sim = pack!(step::Sim {
        first: pack!(step::Particle {
            life: 3.0,
            ..step::Particle::living(1.0)
        }),
        ..step::Sim::ZERO
    });
    assert_eq!((sim.first.life, sim.first.velocity), (3.0, [1.0; 3]));
}

#[test]
fn a_matching_struct_is_an_element_and_a_header() {
    let bytes = pack!(step::Particles { count: 2 }).with_elements(&[SPARK; 2]);
    assert_eq!(
        bytes,
        Counted {
            count: 2,
            _pad: [0; 3]
        }
        .with_elements(&[SPARK; 2])
    );
    assert_eq!(bytes.len(), 16 + 2 * 32);

    let (header, particles) = step::Particles::read::<Particle>(&bytes).unwrap();
    assert_eq!((header.count, &particles[..]), (2, &[SPARK; 2][..]));
    let generated = step::Particle::from(SPARK);
    assert_eq!((generated.life, Particle::from(generated)), (2.0, SPARK));
}

#[test]
fn no_name_of_the_expansion_hides_a_structs() {
    use step::{Particle as Field, Particle as Member, Particle as Refused};
    let particle = pack!(Member {
        life: 1.0,
        ..Member::ZERO
    });
    assert_eq!(
        pack!(Field {
            life: 1.0,
            ..Field::ZERO
        }),
        particle
    );
    assert_eq!(
        pack!(Refused {
            life: 1.0,
            ..Refused::ZERO
        }),
        particle
    );
}
