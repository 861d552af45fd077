//! Fields at the right byte, with the wrong type.

use glam::{Mat3, Mat3A, Mat4, Vec3, Vec3A, Vec4};
use spirv_inlay::{Array, Matrix, RowMajor, ShaderLayout};

mod step {
    spirv_inlay::shader! { path: "../shaders/step.comp" }
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Light)]
#[repr(C)]
struct WrongScalar {
    color: Vec3,
    range: u32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Light)]
#[repr(C)]
struct WrongComponents {
    color: glam::IVec3,
    range: f32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Push)]
#[repr(C)]
struct WrongVectorLength {
    dt: f32,
    _pad: [f32; 3],
    wind: Vec4,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Sim)]
#[repr(C)]
struct WrongArrayLength {
    spin: Mat3A,
    weights: Array<f32, 3, 3>,
    enabled: u32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Sim)]
#[repr(C)]
struct WrongArrayStride {
    spin: Mat3A,
    weights: [f32; 2],
    enabled: u32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Path)]
#[repr(C)]
struct WrongElement {
    points: [Vec4; 2],
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Sim)]
#[repr(C)]
struct Sim {
    spin: Mat3,
    weights: Array<f32, 2, 3>,
    enabled: u32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Sim)]
#[repr(C)]
struct WrongStoredStride {
    spin: [[f32; 3]; 3],
    weights: Array<f32, 2, 3>,
    enabled: u32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Sim)]
#[repr(C)]
struct WrongShape {
    spin: Mat4,
    weights: Array<f32, 2, 3>,
    enabled: u32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Camera)]
#[repr(C)]
struct Camera {
    view_proj: Mat4,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Camera)]
#[repr(C)]
struct Flat {
    view_proj: [f32; 16],
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Sim)]
#[repr(C)]
struct RustBool {
    spin: Mat3A,
    weights: Array<f32, 2, 3>,
    enabled: bool,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Particles)]
#[repr(C)]
struct RustUsize {
    count: usize,
    _pad: [u32; 3],
}

struct Meters(f32);

#[derive(ShaderLayout)]
#[inlay(matches = step::Light)]
#[repr(C)]
struct UnknownLayout {
    color: Vec3,
    range: Meters,
}

macro_rules! matching {
    ($($name:ident: $target:path { $($fields:tt)* })*) => {$(
        #[derive(ShaderLayout)]
        #[inlay(matches = $target)]
        #[repr(C)]
        struct $name { $($fields)* }
    )*};
}

mod twins {
    use super::*;
    use spirv_inlay::ColumnMajor;

    #[derive(ShaderLayout)]
    #[repr(transparent)]
    struct Meters(f32);

    matching! {
        WrongScalar: step::Light { color: Vec3, range: f32 }
        WrongComponents: step::Light { color: [f32; 3], range: f32 }
        WrongVectorLength: step::Push { dt: f32, _pad: [f32; 3], wind: [f32; 3] }
        // And of `WrongArrayStride` and `RustBool`.
        WrongArrayLength: step::Sim { spin: Mat3A, weights: Array<f32, 2, 3>, enabled: u32 }
        WrongElement: step::Path { points: Array<[f32; 3], 2, 1> }
        // And of `WrongStoredStride` and `WrongShape`. With `Mat3A` it is `WrongArrayLength`.
        Sim: step::Sim { spin: Matrix<f32, 3, 3, ColumnMajor<1>>, weights: Array<f32, 2, 3>, enabled: u32 }
        // And of `Flat`.
        Camera: step::Camera { view_proj: Matrix<f32, 4, 4, RowMajor> }
        RustUsize: step::Particles { count: u32, _pad: [u32; 3] }
        UnknownLayout: step::Light { color: Vec3, range: Meters }
    }
}

// No help names these, but they fit too.
matching! {
    Stored: step::Sim { spin: [[f32; 4]; 3], weights: Array<f32, 2, 3>, enabled: u32 }
    Aligned: step::Path { points: [Vec3A; 2] }
}

fn main() {}
