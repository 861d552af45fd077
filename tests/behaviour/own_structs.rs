//! Structs that the derive accepts, and what they can do then. `ui/` has those that it refuses.

use std::any::TypeId;

use bytemuck::{Pod, Zeroable};
use glam::{Mat3A, Vec3, Vec3A};
use spirv_inlay::prelude::*;

use crate::support::floats;

mod scene {
    spirv_inlay::shader! { stage: "compute", vulkan_version: "1.2", src: "
        #version 450
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        struct Light { vec3 color; float range; };
        layout(binding = 0) buffer Scene { Light sun; Light lamps[2]; };
        layout(binding = 1) buffer Lights { Light lights[]; };
        layout(binding = 2) buffer Names { float viewScale; float min_size; float minSize; float _hidden; };
        layout(binding = 3) buffer Mixed { mat3 spin; layout(row_major) mat3x2 skew; vec2 shift; float16_t gain; };
        layout(push_constant) uniform Push { layout(offset = 8) float dt; };
        void main() {}
    " }
}

mod other {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(binding = 0) uniform Lamp { vec3 color; float range; };
        void main() {}
    " }
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, ShaderLayout)]
#[repr(transparent)]
struct Meters(f32);

// The last path leads to the first type again.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, ShaderLayout)]
#[inlay(matches = scene::Light, matches = other::Lamp)]
#[inlay(matches = scene::LightsElement)]
#[repr(C)]
pub struct Light {
    color: Vec3,
    range: Meters,
}

const LIGHT: Light = Light {
    color: Vec3::new(1.0, 2.0, 3.0),
    range: Meters(4.0),
};

#[test]
fn one_struct_stands_for_the_types_of_several_shaders() {
    assert_eq!(scene::Light::from(LIGHT).range, 4.0);
    assert_eq!(Light::from(other::Lamp::from(LIGHT)), LIGHT);
}

#[test]
fn it_goes_wherever_the_generated_struct_goes() {
    let scene = pack!(scene::Scene {
        sun: LIGHT,
        lamps: [LIGHT; 2]
    });
    assert_eq!(floats(scene.as_bytes()), [1.0, 2.0, 3.0, 4.0].repeat(3));

    let bytes = scene::Lights {}.with_elements(&[LIGHT; 3]);
    assert_eq!(bytes, scene.as_bytes());
    assert_eq!(scene::Lights::read::<Light>(&bytes).unwrap().1, [LIGHT; 3]);
}

#[test]
fn fields_may_be_checked_or_generated_structs() {
    #[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
    #[inlay(matches = scene::Scene)]
    #[repr(C)]
    struct Scene {
        sun: other::Lamp,
        lamps: [Light; 2],
    }
    let own = Scene {
        lamps: [Light::ZERO, LIGHT],
        ..Scene::ZERO
    };
    assert_eq!(scene::Scene::from(own).lamps[1].color, [1.0, 2.0, 3.0]);
}

#[test]
fn an_exact_name_wins_and_an_underscore_may_be_a_member() {
    #[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
    #[inlay(matches = scene::Names)]
    #[repr(C)]
    struct Names {
        view_scale: f32,
        min_size: f32,
        // The exact name above has taken the other candidate.
        minsize: f32,
        _hidden: f32,
    }
    let own = Names {
        view_scale: 1.0,
        min_size: 2.0,
        minsize: 3.0,
        _hidden: 4.0,
    };
    let generated = scene::Names::from(own);
    assert_eq!(floats(generated.as_bytes()), [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn fields_may_come_from_any_math_library() {
    #[derive(Clone, Copy, ShaderLayout)]
    #[inlay(matches = scene::Mixed)]
    #[repr(C)]
    struct Libraries {
        spin: Mat3A,
        skew: spirv_inlay::Matrix<f32, 2, 3, spirv_inlay::RowMajor<1>>,
        shift: nalgebra::Vector2<f32>,
        gain: half::f16,
    }

    // Nested arrays are taken as they are stored.
    #[derive(Clone, Copy, ShaderLayout)]
    #[inlay(matches = scene::Mixed)]
    #[repr(C)]
    struct Stored {
        spin: [Vec3A; 3],
        skew: [[f32; 4]; 2],
        shift: mint::Vector2<f32>,
        gain: spirv_inlay::F16,
    }
    assert_layout!(
        Libraries {
            skew: 48,
            shift: 80,
            gain: 88
        } = 96
    );
    assert_layout!(
        Stored {
            skew: 48,
            shift: 80,
            gain: 88
        } = 96
    );
}

#[test]
fn a_push_struct_pushes_the_blocks_range() {
    #[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
    #[inlay(matches = scene::Push)]
    #[repr(C)]
    struct Push {
        _vertex_stage: [u32; 2],
        dt: f32,
        _spare: u32,
    }
    let push = Push {
        dt: 0.5,
        ..Push::ZERO
    };
    assert_eq!((Push::RANGE, floats(push.push_bytes())), (8..12, vec![0.5]));
}

mod replaced {
    spirv_inlay::shader! {
        stage: "compute",
        types: { Light: super::Light, Lamp: super::other::Lamp },
        src: "
            #version 450
            struct Light { vec3 color; float range; };
            layout(binding = 0) uniform Lamp { vec3 color; float range; } lamp;
            layout(binding = 1) buffer Room { float size; Light main_light; Light spare[]; };
            void main() {}
        ",
    }
}

#[test]
fn types_puts_a_struct_in_the_generated_ones_place() {
    let room = pack!(replaced::Room {
        size: 9.0,
        main_light: LIGHT
    });
    assert_eq!(room.main_light, LIGHT);
    assert_layout!(
        replaced::Room {
            size: 0,
            main_light: 16
        } = 32
    );
    assert_eq!(
        floats(&room.with_elements(&[LIGHT]))[8..],
        [1.0, 2.0, 3.0, 4.0]
    );
    assert_eq!(TypeId::of::<replaced::RoomElement>(), TypeId::of::<Light>());
}

#[test]
fn types_shares_a_struct_between_invocations() {
    let lamp: spirv_inlay::Binding<other::Lamp> = replaced::bindings::LAMP;
    assert_eq!(lamp.block_size(), Some(16));
}

mod across_crates {
    use super::*;
    use spirv_inlay_tests::engine;

    #[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, ShaderLayout)]
    #[inlay(matches = engine::Particle, matches = engine::ParticlesElement)]
    #[repr(C)]
    struct Particle {
        position: Vec3,
        life: f32,
        velocity: Vec3A,
    }

    #[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
    #[inlay(matches = engine::Particles)]
    #[repr(C)]
    struct Count {
        count: u32,
        _pad: [u32; 3],
    }

    mod step {
        spirv_inlay::shader! {
            path: "shaders/step.comp",
            types: { Particle: spirv_inlay_tests::engine::Particle },
        }
    }

    #[test]
    fn matches_and_types_reach_into_another_crate() {
        let own = Particle {
            life: 2.0,
            ..Particle::ZERO
        };
        let bytes = Count::ZERO.with_elements(&[own]);
        assert_eq!(bytes, engine::Particles::ZERO.with_elements(&[own]));
        let (_, read) = step::Particles::read::<engine::Particle>(&bytes).unwrap();
        assert_eq!((read[0].life, Particle::from(read[0])), (2.0, own));
    }
}
