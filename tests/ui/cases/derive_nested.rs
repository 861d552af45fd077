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

mod packed {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        #extension GL_EXT_scalar_block_layout : require
        struct Tint { vec4 color; };
        layout(binding = 0, scalar) buffer Data { float gain; Tint tint; vec4 bias; };
        void main() {}
    " }
}

#[derive(ShaderLayout)]
#[repr(C)]
struct Tint {
    color: Vec4,
}

macro_rules! matching {
    ($($name:ident: $target:path { $($fields:tt)* })*) => {$(
        #[derive(ShaderLayout)]
        #[inlay(matches = $target)]
        #[repr(C)]
        struct $name { $($fields)* }
    )*};
}

matching! {
    AlignedStruct: packed::Data { gain: f32, tint: Tint, bias: [f32; 4] }
    AlignedVector: packed::Data { gain: f32, tint: packed::Tint, bias: Vec4 }
}

mod twins {
    use super::*;

    mod other {
        spirv_inlay::shader! { stage: "compute", src: r#"
            #version 450
            #include "../shaders/light.glsl"
            layout(binding = 0) buffer Lights { Light lights[]; };
            void main() {}
        "# }
    }

    // And of `LongLight`.
    #[derive(ShaderLayout)]
    #[repr(C)]
    struct Light { color: Vec3, range: f32 }

    #[derive(ShaderLayout)]
    #[repr(C)]
    struct Tint { color: [f32; 4] }

    matching! {
        Scene: step::Scene { sky: Vec4, lights: [Light; 2] }
        SceneOfOtherLights: step::Scene { sky: Vec4, lights: [other::Light; 2] }
        CheckedLight: step::Light { color: Vec3, range: f32 }
        SceneOfCheckedLights: step::Scene { sky: Vec4, lights: [CheckedLight; 2] }
        AlignedStruct: packed::Data { gain: f32, tint: Tint, bias: [f32; 4] }
        AlignedVector: packed::Data { gain: f32, tint: packed::Tint, bias: [f32; 4] }
    }
}

fn main() {}
