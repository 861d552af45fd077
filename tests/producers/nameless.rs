//! Binaries without names, against the Rust structs that they were written with.

use bytemuck::{Pod, Zeroable};
use glam::{Mat2, Mat3A, Mat4, Quat, Vec3};
use spirv_inlay::__private::check_matches;
use spirv_inlay::prelude::*;
use spirv_inlay::{Matrix, RowMajor, VertexBuffer};

use crate::support::floats;
use crate::{assert_refused, places};

mod vs {
    spirv_inlay::shader! { bytes: "shaders/nameless.vert.spv" }
}

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[inlay(matches = vs::Set0Binding0)]
#[repr(C)]
struct Camera {
    view: Mat4,
    eye: Vec3,
    zoom: f32,
}

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[inlay(matches = vs::Set0Binding1)]
#[repr(C)]
struct Lost {
    projection: Mat4,
    normal: Mat3A,
    spin: Quat,
    bones: [Mat4; 2],
    wrapped: Matrix<f32, 2, 4, RowMajor>,
    turn: Mat2,
    gain: f32,
    _pad: f32,
    _tail: [u8; 8],
}

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[inlay(matches = vs::Set0Binding1Member0)]
#[repr(C)]
struct Columns {
    member_0: [f32; 4],
    member_1: [f32; 4],
    member_2: [f32; 4],
    member_3: [f32; 4],
}

#[test]
fn fields_match_by_position() {
    let camera = vs::Set0Binding0::from(Camera {
        zoom: 2.0,
        ..Camera::ZERO
    });
    assert_eq!(camera.member_2, 2.0);
    let lost = vs::Set0Binding1::from(Lost {
        turn: Mat2::IDENTITY,
        gain: 3.0,
        ..Lost::ZERO
    });
    assert_eq!((lost.member_6, lost.member_7), ([0.0, 1.0], 3.0));
}

#[test]
fn a_matrix_that_became_a_struct_takes_a_matrix() {
    let shift = Mat4::from_translation(Vec3::new(1.0, 2.0, 3.0));
    let lost = pack!(vs::Set0Binding1 {
        member_0: shift,
        member_1: Mat3A::IDENTITY,
        member_3: [nalgebra::Matrix4::<f32>::from(shift.to_cols_array_2d()); 2],
        ..Default::default()
    });
    assert_eq!(floats(lost.member_0.as_bytes()), shift.to_cols_array());
    assert_eq!(floats(lost.member_3[1].as_bytes()), shift.to_cols_array());
    assert_eq!(lost.member_1.member_2, [0.0, 0.0, 1.0]);
    assert_eq!(
        pack!(vs::Set0Binding1 {
            member_0: Columns::ZERO,
            ..lost
        })
        .member_0,
        Default::default()
    );
}

/// What `#[inlay(matches = $shader)]` runs on a struct with these fields.
macro_rules! matching {
    ($shader:ty, $($fields:tt)*) => {|| {
        #[derive(ShaderLayout)]
        #[repr(C)]
        struct Own { $($fields)* }
        let layout = <$shader as ShaderLayout>::LAYOUT;
        check_matches::<Own>("Own", layout, size_of::<$shader>()).inspect(|report| report.fail());
    }};
}

#[test]
fn a_field_in_the_wrong_position_is_refused() {
    assert_refused(
        matching!(vs::Set0Binding0, view: Mat4, zoom: f32, eye: Vec3),
        "`Own::zoom` holds `f32`, but `member_1` (vec3) in nameless.vert.spv holds `[f32; 3]`\n\
         help: use `[f32; 3]`",
    );
    assert_refused(
        matching!(vs::Set0Binding0, view: Mat4, eye: glam::Vec3A, zoom: f32),
        "`Own::zoom` is at byte 80, but `member_2` (float) in nameless.vert.spv is at byte 76\n\
         help: `eye` is a `glam::Vec3A`, 16 bytes long: use `Vec3` or `[f32; 3]`",
    );
    assert_refused(
        matching!(vs::Set0Binding0, view: Mat4, eye: Vec3),
        "`Own` has no field for `member_2` (float) in nameless.vert.spv\n\
         help: add `member_2: f32` at byte 76 of `Own`",
    );
    assert_refused(
        matching!(vs::Set0Binding0, view: Mat4, eye: Vec3, zoom: f32, more: f32),
        "`Own::more` stands for nothing: `Set0Binding0` in nameless.vert.spv has no more members\n\
         help: remove `more`",
    );
    assert_refused(
        matching!(vs::Set0Binding1Member0, rows: Matrix<f32, 4, 4, RowMajor>),
        "`Own::rows` holds `Matrix<f32, 4, 4, RowMajor>`, but `member_0` (vec4) in nameless.vert.spv holds `[f32; 4]`\n\
         help: use `[f32; 4]`",
    );
    assert_refused(
        matching!(vs::Set0Binding1, projection: Mat4, normal: glam::Mat3),
        "`Own::normal` holds `Matrix<f32, 3, 3>`, but `member_1` (struct) in nameless.vert.spv holds `Set0Binding1Member1`\n\
         help: use `Set0Binding1Member1`",
    );
}

#[derive(ShaderLayout)]
#[inlay(vertex = vs::entry::MAIN)]
#[repr(C)]
struct Vertex {
    position: Vec3,
    _pad: f32,
    model: Mat4,
    id: u32,
}

#[derive(ShaderLayout)]
#[repr(C)]
struct Corner {
    position: Vec3,
    id: u32,
}

#[derive(ShaderLayout)]
#[repr(C)]
struct Instance {
    #[inlay(location = 1)]
    model: [[f32; 4]; 4],
}

#[test]
fn inputs_take_the_fields_in_order() {
    assert_eq!(
        places(vs::entry::MAIN, &[VertexBuffer::per_vertex::<Vertex>()]),
        [
            (0, 0, 0),
            (1, 0, 16),
            (2, 0, 32),
            (3, 0, 48),
            (4, 0, 64),
            (7, 0, 80)
        ]
    );
    let buffers = [
        VertexBuffer::per_vertex::<Corner>(),
        VertexBuffer::per_instance::<Instance>(),
    ];
    assert_eq!(
        places(vs::entry::MAIN, &buffers),
        [
            (0, 0, 0),
            (1, 1, 0),
            (2, 1, 16),
            (3, 1, 32),
            (4, 1, 48),
            (7, 0, 12)
        ]
    );
}

#[test]
fn spare_fields_need_locations_where_the_shader_skips_one() {
    let buffers = [
        VertexBuffer::per_vertex::<Vertex>(),
        VertexBuffer::per_instance::<Corner>(),
    ];
    assert_refused(
        || places(vs::entry::MAIN, &buffers),
        "an input in nameless.vert.spv is vec3 at location 0, but no field feeds it\n\
         help: give a field `#[inlay(location = 0)]`",
    );
}
