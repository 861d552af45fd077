//! Half-typed attributes give one error each, and a field's type may hold any expression.

use spirv_inlay::ash_0_38::StorageImage;
use spirv_inlay::{ImageFormat, ShaderLayout, ShaderSet};

mod cs {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(binding = 0, rgba8) uniform image2D canvas;
        layout(push_constant) uniform Push { vec2 at; };
        void main() { imageStore(canvas, ivec2(at), vec4(1)); }
    " }
}

const IS_FLAT: bool = true;

#[derive(ShaderLayout)]
#[inlay(matches = cs::)]
#[repr(C)]
struct HalfPath {
    at: [f32; 2],
}

#[derive(ShaderSet)]
#[inlay(matches = cs::entry::MAIN)]
struct HalfExpressions {
    #[inlay(format = ImageFormat::)]
    #[inlay(count = if IS_FLAT)]
    #[inlay(binding = )]
    canvas: StorageImage,
}

#[derive(ShaderSet)]
#[inlay(matches = cs::entry::MAIN)]
struct Whole {
    #[inlay(format = ImageFormat::Rgba8, binding = cs::bindings::CANVAS)]
    canvas: StorageImage,
}

#[derive(ShaderLayout)]
#[inlay(matches = cs::Push)]
#[repr(C)]
struct TooLong {
    at: [f32; if IS_FLAT { 3 } else { 2 }],
}

#[derive(ShaderLayout)]
#[inlay(matches = cs::Push)]
#[repr(C)]
struct LongEnough {
    at: [f32; if IS_FLAT { 2 } else { 3 }],
}

#[derive(ShaderSet)]
#[inlay(matches = cs::entry::MAIN)]
struct TooMany {
    #[inlay(format = ImageFormat::Rgba8)]
    canvas: [StorageImage; if IS_FLAT { 2 } else { 3 }],
}

#[derive(ShaderLayout)]
#[repr(C)]
struct InBound
where
    [f32; if IS_FLAT { 2 } else { 3 }]: Copy,
{
    at: [f32; 2],
}

fn main() {}
