//! What the renderer draws: a field of cubes, most of them out of view, and its lights.

use super::SIZE;
use super::pipelines::mesh::common::consts::*;
use super::pipelines::{mesh, post};
use crate::picture::Picture;
use crate::scene;
use glam::{Mat4, Quat, Vec3, Vec4};
use spirv_inlay::prelude::*;

/// The background, in linear light.
pub const SKY: [f32; 4] = [0.01, 0.014, 0.03, 1.0];

const EYE: Vec3 = Vec3::new(7.0, 6.0, 11.0);

/// Where the first light is. The last pass marks it.
pub const LAMP: Vec3 = Vec3::new(1.0, 2.4, 3.0);

/// From the world to clip space, with y up.
pub fn view_projection() -> Mat4 {
    let aspect = SIZE[0] as f32 / SIZE[1] as f32;
    glam::camera::rh::proj::directx::perspective(0.6, aspect, 1.0, 26.0)
        * glam::camera::rh::view::look_at_mat4(EYE, Vec3::Y, Vec3::Y)
}

/// The planes of the view frustum, facing inwards.
pub fn planes() -> [Vec4; 6] {
    let [x, y, z, w] = [0, 1, 2, 3].map(|row| view_projection().row(row));
    [w + x, w - x, w + y, w - y, z, w - z].map(|plane| plane / plane.truncate().length())
}

/// The uniform block of every pass.
pub fn frame() -> mesh::Frame {
    let light = |position: Vec3, color: [f32; 3], kind: u32| {
        pack!(mesh::Light {
            position,
            range: 9.0,
            color,
            kind
        })
    };
    let used = [
        light(LAMP, [2.6, 1.7, 0.9], LIGHT_POINT),
        light(Vec3::new(-5.0, 2.0, -1.0), [0.4, 1.0, 2.4], LIGHT_POINT),
        light(Vec3::new(0.4, 1.0, 0.6), [0.22, 0.24, 0.3], LIGHT_SUN),
    ];
    let mut lights = mesh::Frame::ZERO.lights;
    lights[..used.len()].copy_from_slice(&used);
    pack!(mesh::Frame {
        view_proj: view_projection(),
        planes: planes(),
        eye: EYE,
        exposure: 1.1,
        light_count: used.len() as u32,
        lights
    })
}

/// Those at odd indices are drawn by the textured variant.
pub fn materials() -> [mesh::Material; 4] {
    let material = |[r, g, b]: [f32; 3], tex: u32| {
        pack!(mesh::Material {
            base: [r, g, b, 1.0],
            roughness: 0.08,
            metal: 0.9,
            tex
        })
    };
    [
        material([0.3, 0.32, 0.36], 0),
        material([0.9, 0.55, 0.3], 0),
        material([0.2, 1.0, 0.6], 0),
        material([0.5, 0.65, 0.95], 1),
    ]
}

/// A diamond in a frame, and a chequerboard.
pub fn textures() -> [Picture; MAX_TEXTURES as usize] {
    let chequer = |x: u32, y: u32| {
        if (x + y).is_multiple_of(2) {
            [255; 4]
        } else {
            [120, 120, 120, 255]
        }
    };
    [scene::pattern(), Picture::from_fn([4, 4], chequer)]
}

/// The one mesh.
pub fn vertices() -> Vec<mesh::Vertex> {
    let corners = scene::cube().into_iter();
    corners
        .map(|corner| {
            pack!(mesh::Vertex {
                position: corner.position,
                u: corner.uv.x,
                normal: corner.normal,
                v: corner.uv.y
            })
        })
        .collect()
}

/// A floor, and a grid of cubes. Some glow, and some are switched off.
pub fn objects() -> Vec<mesh::Object> {
    let vertex_count = scene::cube().len() as u32;
    let object = |center: Vec3, size: Vec3, turn: f32, material: u32, flags: u32| {
        pack!(mesh::Object {
            model: Mat4::from_scale_rotation_translation(size, Quat::from_rotation_y(turn), center),
            sphere: center.extend(size.length() / 2.0),
            material,
            flags,
            first_vertex: 0,
            vertex_count,
        })
    };
    let floor = object(
        Vec3::NEG_Y * 0.1,
        Vec3::new(60.0, 0.2, 60.0),
        0.0,
        0,
        FLAG_VISIBLE,
    );
    let grid = (0..21 * 21).map(|index: u32| {
        let (edge, material, flags) = match index % 11 {
            0 => (0.45, 2, FLAG_VISIBLE | FLAG_EMISSIVE),
            5 => (1.0, 1, 0),
            rest => (0.7 + 0.05 * rest as f32, 1 + rest % 2 * 2, FLAG_VISIBLE),
        };
        let [x, z] = [index % 21, index / 21].map(|cell| 2.2 * (cell as f32 - 10.0));
        object(
            Vec3::new(x, edge / 2.0, z),
            Vec3::splat(edge),
            index as f32,
            material,
            flags,
        )
    });
    [floor].into_iter().chain(grid).collect()
}

/// Whether the culling pass keeps `object`, worked out on the CPU.
pub fn is_drawn(object: &mesh::Object) -> bool {
    let [x, y, z, radius] = object.sphere;
    object.flags & FLAG_VISIBLE != 0
        && planes()
            .iter()
            .all(|plane| plane.dot(Vec4::new(x, y, z, 1.0)) > -radius)
}

/// The color grade of the last pass.
pub fn grade() -> post::Grade {
    pack!(post::Grade {
        tint: [1.0, 0.97, 0.94],
        gamma: 2.2
    })
}
