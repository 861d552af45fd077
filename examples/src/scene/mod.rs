//! Lit, textured, instanced cubes, drawn by `shaders/scene.vert` and `shaders/scene.frag`.

pub mod on_ash;
#[cfg(feature = "wgpu")]
pub mod on_wgpu;

use crate::picture::Picture;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Quat, Vec2, Vec3};
use spirv_inlay::VertexBuffer;
use spirv_inlay::prelude::*;
use std::f32::consts::TAU;

// Both stages include camera.glsl, so there is one `Camera`, beside their modules.
shader! {
    math: "glam",
    shaders: {
        vs: { path: "../shaders/scene.vert" },
        fs: { path: "../shaders/scene.frag" },
    },
}

/// It would not compile if the stages disagreed.
pub const DRAW: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);

/// What feeds the vertex stage.
pub const BUFFERS: &[VertexBuffer] = &[
    VertexBuffer::per_vertex::<Vertex>(),
    VertexBuffer::per_instance::<Instance>(),
];

/// The picture's width and height.
pub const SIZE: [u32; 2] = [1280, 640];

/// The background, in linear light.
pub const SKY: [f32; 4] = [0.008, 0.011, 0.022, 1.0];

/// A corner of a triangle.
#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// Which way its face looks.
    pub normal: Vec3,
    /// Where it is in the texture.
    pub uv: Vec2,
}

/// One cube.
#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
pub struct Instance {
    /// Where it is.
    pub center: Vec3,
    /// The lengths of its edges.
    pub size: Vec3,
    /// A quaternion.
    pub rotation: [f32; 4],
    /// Its colour, in linear light.
    #[inlay(normalized)]
    pub tint: [u8; 4],
}

/// Where the scene is seen from.
pub const EYE: Vec3 = Vec3::new(5.5, 5.2, 9.5);

/// From the world to clip space, with y up.
pub fn view_projection() -> Mat4 {
    let projection = glam::camera::rh::proj::directx::perspective(
        0.44,
        SIZE[0] as f32 / SIZE[1] as f32,
        1.0,
        50.0,
    );
    projection * glam::camera::rh::view::look_at_mat4(EYE, Vec3::Y * 0.1, Vec3::Y)
}

/// The uniform block of both stages.
pub fn camera() -> Camera {
    pack!(Camera {
        view_projection: view_projection(),
        eye: EYE
    })
}

/// The fragment stage's push constants.
pub fn sun() -> fs::Sun {
    pack!(fs::Sun {
        direction: Vec3::new(-0.25, 0.8, 0.55).normalize(),
        ambient: 0.16,
        color: Vec3::new(1.0, 0.94, 0.84)
    })
}

/// The twelve triangles of a cube with edges of 1.
pub fn cube() -> Vec<Vertex> {
    let face = |normal: Vec3| {
        let right = Vec3::new(normal.y, normal.z, normal.x);
        let corners = [
            Vec2::ZERO,
            Vec2::X,
            Vec2::ONE,
            Vec2::ZERO,
            Vec2::ONE,
            Vec2::Y,
        ];
        corners.map(|uv| Vertex {
            position: normal / 2.0 + right * (uv.x - 0.5) + normal.cross(right) * (uv.y - 0.5),
            normal,
            uv,
        })
    };
    Vec3::AXES
        .into_iter()
        .flat_map(|axis| [axis, -axis])
        .flat_map(face)
        .collect()
}

/// A floor, a large cube, and a ring of small ones.
pub fn instances() -> Vec<Instance> {
    let cube = |center, size, rotation: Quat, tint| Instance {
        center,
        size,
        rotation: rotation.to_array(),
        tint,
    };
    let floor = cube(
        Vec3::NEG_Y * 0.15,
        Vec3::new(9.0, 0.3, 9.0),
        Quat::from_rotation_y(-0.2),
        [12, 15, 26, 255],
    );
    let large = cube(
        Vec3::Y,
        Vec3::splat(2.0),
        Quat::from_rotation_y(-0.2),
        [235, 235, 240, 255],
    );
    let ring = (0..14).map(|index| {
        let angle = TAU * index as f32 / 14.0;
        let (turn, edge) = (
            Quat::from_rotation_y(angle),
            0.8 + 0.12 * (3.0 * angle).sin(),
        );
        let [r, g, b] = [0.0, 1.0, 2.0]
            .map(|third| (250.0 * (0.55 + 0.45 * (angle - third * TAU / 3.0).cos()).powi(2)) as u8);
        cube(
            turn * Vec3::new(0.0, edge / 2.0, 3.3),
            Vec3::splat(edge),
            turn,
            [r, g, b, 255],
        )
    });
    [floor, large].into_iter().chain(ring).collect()
}

/// The texture of every face: a diamond in a frame.
pub fn pattern() -> Picture {
    Picture::from_fn([15, 15], |x, y| {
        let (dx, dy) = (x.abs_diff(7), y.abs_diff(7));
        let shade = match (dx.max(dy), dx + dy) {
            (7, _) => 190,
            (_, 0..=1 | 4..=5) => 150,
            _ => 255,
        };
        [shade, shade, shade, 255]
    })
}
