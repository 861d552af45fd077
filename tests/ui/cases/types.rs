//! Replacements that `types:` refuses.

use bytemuck::{Pod, Zeroable};
use spirv_inlay::prelude::*;

mod unknown_name {
    spirv_inlay::shader! { path: "../shaders/mesh.vert", types: { Camara: crate::GoodCamera } }
}

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
pub struct Camera {
    eye: [f32; 3],
    near: f32,
    jitter: [i32; 2],
}

mod wrong_member {
    spirv_inlay::shader! { path: "../shaders/mesh.vert", types: { Camera: crate::Camera } }
}

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
pub struct LongCamera {
    eye: [f32; 3],
    near: f32,
    jitter: [f32; 2],
    _pad: [f32; 6],
}

mod too_long {
    spirv_inlay::shader! { path: "../shaders/mesh.vert", types: { Camera: crate::LongCamera } }
}

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
pub struct ShortParticle {
    position: [f32; 3],
    life: f32,
    velocity: [f32; 3],
}

mod not_one_stride {
    spirv_inlay::shader! { path: "../shaders/step.comp", types: { Particle: crate::ShortParticle } }
}

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
pub struct Count {
    count: u32,
    _pad: [u32; 3],
}

mod header {
    spirv_inlay::shader! { path: "../shaders/step.comp", types: { Particles: crate::Count } }
}

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
pub struct Tint {
    color: glam::Vec4,
}

mod misaligned {
    spirv_inlay::shader! { types: { Tint: crate::Tint }, stage: "compute", src: "
        #version 450
        #extension GL_EXT_scalar_block_layout : require
        struct Tint { vec4 color; };
        layout(binding = 0, scalar) buffer Data { float gain; Tint tint; };
        void main() {}
    " }
}

mod older {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(binding = 0) uniform Camera { vec3 eye; float near; float far; vec2 jitter; };
        void main() {}
    " }
}

mod from_another_shader {
    spirv_inlay::shader! { path: "../shaders/mesh.vert", types: { Camera: crate::older::Camera } }
}

// The correct twins.

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
pub struct GoodCamera {
    eye: [f32; 3],
    near: f32,
    jitter: [f32; 2],
}

mod good {
    spirv_inlay::shader! { path: "../shaders/mesh.vert", types: { Camera: crate::GoodCamera } }
}

// `GoodCamera` is the twin of `unknown_name` and `wrong_member`.
mod twins {
    use super::*;

    macro_rules! plain {
        ($($(#[$attribute:meta])* $name:ident { $($fields:tt)* })*) => {$(
            #[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
            $(#[$attribute])*
            #[repr(C)]
            pub struct $name { $($fields)* }
        )*};
    }

    plain! {
        LongCamera { eye: [f32; 3], near: f32, jitter: [f32; 2], _pad: [f32; 2] }
        ShortParticle { position: [f32; 3], life: f32, velocity: [f32; 3], _pad: [u8; 4] }
        #[inlay(matches = not_one_stride::Particles)]
        Count { count: u32, _pad: [u32; 3] }
        Tint { color: [f32; 4] }
        UnalignedTint { color: spirv_inlay::Unaligned<glam::Vec4> }
    }

    mod too_long {
        spirv_inlay::shader! { path: "../shaders/mesh.vert", types: { Camera: super::LongCamera } }
    }

    // And of `header`, whose second choice is `Count`.
    mod not_one_stride {
        spirv_inlay::shader! { path: "../shaders/step.comp", types: { Particle: super::ShortParticle } }
    }

    mod misaligned {
        spirv_inlay::shader! { types: { Tint: super::Tint, Shade: super::UnalignedTint }, stage: "compute", src: "
            #version 450
            #extension GL_EXT_scalar_block_layout : require
            struct Tint { vec4 color; };
            struct Shade { vec4 color; };
            layout(binding = 0, scalar) buffer Data { float gain; Tint tint; Shade shade; };
            void main() {}
        " }
    }

    mod older {
        spirv_inlay::shader! { stage: "compute", src: "#version 450\n#include \"../shaders/mesh.glsl\"\nvoid main() {}" }
    }

    mod from_another_shader {
        spirv_inlay::shader! { path: "../shaders/mesh.vert", types: { Camera: super::older::Camera } }
    }
}

fn main() {}
