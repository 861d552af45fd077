//! One compute and one graphics `Pipeline` on each adapter.

pub mod on_ash;
#[cfg(feature = "vulkano")]
pub mod on_vulkano;
#[cfg(feature = "wgpu")]
pub mod on_wgpu;

use spirv_inlay::{Program, Target};

pub mod scale {
    spirv_inlay::shader! { lang: "wgsl", src: "
        override factor: f32;
        @group(0) @binding(0) var<uniform> bias: vec4f;
        @group(0) @binding(1) var<storage, read_write> values: array<f32>;
        @compute @workgroup_size(64)
        fn main(@builtin(global_invocation_id) id: vec3u) { values[id.x] = values[id.x] * factor + bias.x; }
    " }
}

pub mod paint {
    spirv_inlay::shader! { shaders: {
        vs: { stage: "vertex", src: "
            #version 450
            layout(push_constant) uniform Push { vec4 corner; };
            void main() { gl_Position = corner; }
        " },
        fs: { stage: "fragment", src: "
            #version 450
            layout(binding = 0) uniform sampler2D albedo;
            layout(location = 0) out vec4 color;
            void main() { color = texture(albedo, vec2(0)); }
        " },
    } }
}

pub use paint::vs::Push;

const SCALE: Program = Program::link(&[scale::entry::MAIN]);
const PAINT: Program = Program::link(&[paint::vs::entry::MAIN, paint::fs::entry::MAIN]);
const TARGETS: &[Target] = &[Target::FLOAT];
const DOUBLED: scale::Specialization = scale::Specialization::new().with_factor(2.0);
const PUSH: Push = Push { corner: [1.0; 4] };
