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
    _pad: [u32; 2],
}

struct Meters(f32);

#[derive(ShaderLayout)]
#[inlay(matches = step::Light)]
#[repr(C)]
struct UnknownLayout {
    color: Vec3,
    range: Meters,
}

// The correct twins.

#[derive(ShaderLayout)]
#[inlay(matches = step::Sim)]
#[repr(C)]
struct GoodSim {
    spin: Mat3A,
    weights: Array<f32, 2, 3>,
    enabled: u32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Sim)]
#[repr(C)]
struct GoodStoredSim {
    spin: [[f32; 4]; 3],
    weights: Array<f32, 2, 3>,
    enabled: u32,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Camera)]
#[repr(C)]
struct GoodCamera {
    view_proj: Matrix<f32, 4, 4, RowMajor>,
}

#[derive(ShaderLayout)]
#[inlay(matches = step::Path)]
#[repr(C)]
struct GoodPath {
    points: [Vec3A; 2],
}

fn main() {}
