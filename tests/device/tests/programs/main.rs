//! Users' programs, which between them touch the whole API of the adapters. Every later release must
//! compile them as they are: add to them, but never edit them.
//!
//! The public functions need a device, and here only have to compile. `../device` runs such calls.
#![allow(missing_docs)]

pub mod on_ash;
#[cfg(feature = "vulkano")]
pub mod on_vulkano;
#[cfg(feature = "wgpu")]
pub mod on_wgpu;
pub mod pipelines;

use spirv_inlay::{Program, ShaderLayout, VertexBuffer, VertexInput};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

spirv_inlay::shader! { shaders: {
    vs: { stage: "vertex", src: "
        #version 450
        layout(constant_id = 3) const float SCALE = 1;
        layout(binding = 0) uniform Camera { mat4 view; } camera;
        layout(binding = 1) readonly buffer Bones { uint count; vec4 shifts[]; } bones;
        layout(binding = 2) readonly buffer Weights { float weights[]; };
        layout(push_constant) uniform Push { uint bone; };
        layout(location = 0) in vec3 position;
        void main() { gl_Position = camera.view * vec4(position, SCALE) + bones.shifts[bone] * weights[bone]; }
    " },
    fs: { stage: "fragment", src: "
        #version 450
        layout(set = 1, binding = 0) uniform texture2D albedo;
        layout(set = 1, binding = 1) uniform sampler nearest;
        layout(location = 0) out vec4 color;
        void main() { color = texture(sampler2D(albedo, nearest), vec2(0)); }
    " },
    bindless: { stage: "compute", src: "
        #version 450
        #extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 0) buffer Pages { uint next; } pages[];
        void main() { pages[pages[0].next].next = 0; }
    " },
} }

#[derive(ShaderLayout)]
#[repr(C)]
struct Vertex {
    position: [f32; 3],
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, ShaderLayout)]
#[inlay(matches = vs::Bones)]
#[repr(C)]
pub struct Skeleton {
    count: u32,
    _pad: [u32; 3],
}

const DRAW: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);
const INPUT: VertexInput =
    VertexInput::new(vs::entry::MAIN, &[VertexBuffer::per_vertex::<Vertex>()]);
const DOUBLED: vs::Specialization = vs::Specialization::new().with_scale(2.0);
