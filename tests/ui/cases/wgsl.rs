//! Errors about WGSL spell its types as it does.

use spirv_inlay::prelude::*;

mod scene {
    spirv_inlay::shader! { lang: "wgsl", src: "
        struct Light { range: f32, color: vec3f, cones: array<vec4<u32>, 2>, turn: mat3x2f }
        @group(0) @binding(0) var<uniform> light: Light;
        override bias: f32;
        @vertex fn place(@location(0) bone: vec2u) -> @builtin(position) vec4f { return vec4(light.color, bias); }
    " }
}

mod broken {
    spirv_inlay::shader! { lang: "wgsl", src: "
        @compute @workgroup_size(1)
        fn main() { let half: f32 = 1u; }
    " }
}

#[derive(ShaderLayout)]
#[inlay(matches = scene::Light)]
#[repr(C)]
struct Light {
    range: f32,
    color: [f32; 3],
}

#[derive(ShaderLayout)]
#[inlay(vertex = scene::entry::PLACE)]
#[repr(C)]
struct Vertex {
    bone: [f32; 2],
}

const FORGETFUL: scene::Specialization = scene::Specialization::new().checked();
const TWIN: scene::Specialization = scene::Specialization::new().with_bias(0.5).checked();

fn main() {
    let base = scene::Light::ZERO;
    pack!(scene::Light { range: 1_u8, ..base });
    pack!(scene::Light { cones: [[0_u32; 4]; 3], ..base });
    pack!(scene::Light { turn: glam::Mat3::IDENTITY, ..base });
    pack!(scene::Light { range: 1.0, cones: [[0_u32; 4]; 2], ..base });
}
