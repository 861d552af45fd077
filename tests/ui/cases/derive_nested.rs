//! A mistake inside a field's type is one error, with the path to it.

use glam::{Vec3, Vec4};
use spirv_inlay::prelude::*;

mod step {
    spirv_inlay::shader! { path: "../shaders/step.comp" }
}

mod other {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        struct Light { float range; vec3 color; };
        layout(binding = 0) buffer Lights { Light lights[]; };
        void main() {}
    " }
}

#[derive(ShaderLayout)]
#[repr(C)]
struct Light {
    color: Vec3,
    range: i32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Scene)]
#[repr(C)]
struct Scene {
    sky: Vec4,
    lights: [Light; 2],
}

#[derive(ShaderLayout)]
#[repr(C)]
struct LongLight {
    color: Vec3,
    range: f32,
    _pad: f32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Scene)]
#[repr(C)]
struct SceneOfLongLights {
    sky: Vec4,
    lights: [LongLight; 2],
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Scene)]
#[repr(C)]
struct SceneOfOtherLights {
    sky: Vec4,
    lights: [other::Light; 2],
}

// This one has its own error, which the struct around it does not repeat.
#[derive(ShaderLayout)]
#[inlay(matches = step::Light)]
#[repr(C)]
struct CheckedLight {
    color: Vec3,
    range: u32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Scene)]
#[repr(C)]
struct SceneOfCheckedLights {
    sky: Vec4,
    lights: [CheckedLight; 2],
}

// The correct twins.

#[derive(ShaderLayout)]
#[repr(C)]
struct GoodLight {
    color: Vec3,
    range: f32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Scene)]
#[repr(C)]
struct GoodScene {
    sky: Vec4,
    lights: [GoodLight; 2],
}

fn main() {}
