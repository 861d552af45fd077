//! `pack!`, and values in the place of a generated struct.

use glam::{Mat3, Mat4, Vec3, Vec4};
use spirv_inlay::prelude::*;

mod step {
    spirv_inlay::shader! { path: "../shaders/step.comp" }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Unchecked {
    color: Vec3,
    range: f32,
}

struct Rgb(f32);

/// `Rgb`, with the help applied.
struct Gray(f32);

impl spirv_inlay::Pack<Gray> for [f32; 3] {
    fn pack(gray: Gray) -> Self {
        [gray.0; 3]
    }
}

/// `Unchecked`, with the help applied.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, ShaderLayout)]
#[inlay(matches = step::Light)]
#[repr(C)]
struct Checked {
    color: Vec3,
    range: f32,
}

fn missing() {
    pack!(step::Sim { spin: Mat3::IDENTITY });
}

fn unknown() {
    pack!(step::Push { dt: 0.1, wnid: Vec3::X });
}

fn padding() {
    pack!(step::Push { dt: 0.1, _pad0: [0; 12], wind: Vec3::X });
}

fn repeated() {
    pack!(step::Push { dt: 0.1, wind: Vec3::X, dt: 0.2 });
}

fn wrong_vector() {
    pack!(step::Push { dt: 0.1, wind: Vec4::X });
}

fn wrong_scalar(dt: f64) {
    pack!(step::Push { dt, wind: Vec3::X });
}

fn wrong_literal() {
    pack!(step::Push { dt: 1, wind: Vec3::X });
}

fn wrong_matrix() {
    pack!(step::Sim { spin: Mat4::IDENTITY, weights: [0.5; 2], enabled: true });
}

fn nested_array() {
    pack!(step::Camera { view_proj: [[0.0_f32; 4]; 4] });
}

fn wrong_length() {
    pack!(step::Sim { spin: Mat3::IDENTITY, weights: [0.5_f32; 3], enabled: true });
}

fn unchecked_member(light: Unchecked) {
    pack!(step::Scene { sky: Vec4::ONE, lights: [light; 2] });
}

fn unchecked_elements(elements: &[Unchecked]) {
    pack!(step::Particles { count: 1 }).with_elements(elements);
}

fn not_generated() {
    pack!(Unchecked { color: Vec3::ONE, range: 1.0 });
}

fn unknown_type(color: Rgb) {
    pack!(step::Push { dt: 0.1, wind: color });
}

fn half_typed() {
    pack!(step::Push { wind: Vec3::X, dt: });
}

fn incomplete_struct_of_the_users() {
    pack!(Checked { range: 1.0 });
}

fn no_literal() {
    pack!(step::Push(0.1, Vec3::X));
}

fn correct_twins(light: step::Light, elements: &[step::Particle]) {
    pack!(step::Sim { spin: Mat3::IDENTITY, weights: [0.5; 2], enabled: true });
    pack!(step::Push { wind: Vec3::X, dt: 0.1 });
    pack!(step::Sim { spin: Mat3::IDENTITY, ..step::Sim::ZERO });
    pack!(step::Push { dt: 0.1, wind: Gray(0.5) });
    pack!(step::Camera { view_proj: Mat4::IDENTITY });
    pack!(step::Camera { view_proj: spirv_inlay::Matrix::from_cols([[0.0_f32; 4]; 4]) });
    pack!(step::Camera { view_proj: spirv_inlay::Matrix::from_rows([[0.0; 4]; 4]) });
    let checked = Checked { color: Vec3::ONE, range: 1.0 };
    pack!(step::Scene { sky: Vec4::ONE, lights: [checked; 2] });
    Unchecked { color: Vec3::ONE, range: 1.0 };
    pack!(step::Scene { lights: [light; 2], ..step::Scene::ZERO });
    pack!(step::Particles { count: 1 }).with_elements(elements);
}

fn main() {}
