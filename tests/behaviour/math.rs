//! `math:`, and the math libraries' types in `pack!`.

use spirv_inlay::prelude::*;
use spirv_inlay::{Array, ColumnMajor, Matrix, RowMajor};

use crate::support::floats;

macro_rules! scene {
    ($($module:ident: $math:literal),*) => {$(
        mod $module {
            spirv_inlay::shader! { math: $math, stage: "compute", src: "
                #version 450
                layout(binding = 0) buffer Scene {
                    mat4 view; mat3 spin; mat3x2 skew; layout(row_major) mat4x3 bone;
                    vec3 sun; float glow; vec4 tint; uvec2 size; vec3 probes[2];
                };
                layout(binding = 1) buffer Points { vec4 points[]; };
                layout(push_constant) uniform Push { vec4 color; float gain; };
                void main() { glow = gain + points[0].x; }
            " }
        }
    )*};
}

scene!(plain: "std", with_glam: "glam", with_nalgebra: "nalgebra", with_mint: "mint");

const BONE: [[f32; 4]; 3] = [
    [1.0, 2.0, 3.0, 4.0],
    [5.0, 6.0, 7.0, 8.0],
    [9.0, 10.0, 11.0, 12.0],
];

/// Each library's types as values, whatever the fields are.
macro_rules! filled {
    ($module:ident) => {
        pack!($module::Scene {
            view: glam::Mat4::from_translation(glam::vec3(1.0, 2.0, 3.0)),
            spin: nalgebra::Matrix3::new(1.0_f32, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0),
            skew: nalgebra::Matrix2x3::new(1.0_f32, 2.0, 3.0, 4.0, 5.0, 6.0),
            bone: mint::RowMatrix3x4::from(BONE),
            sun: nalgebra::Vector3::new(1.0_f32, 2.0, 3.0),
            glow: 4.0,
            tint: mint::Vector4::from([5.0_f32, 6.0, 7.0, 8.0]),
            size: glam::uvec2(0, 0),
            probes: [glam::Vec3::X, glam::Vec3::Y],
        })
    };
}

#[test]
fn every_library_gives_the_same_bytes() {
    let scene = filled!(plain);
    let floats = floats(scene.as_bytes());
    assert_eq!(floats[12..16], [1.0, 2.0, 3.0, 1.0]);
    assert_eq!(floats[16..24], [1.0, 4.0, 7.0, 0.0, 2.0, 5.0, 8.0, 0.0]);
    assert_eq!(floats[28..34], [1.0, 4.0, 2.0, 5.0, 3.0, 6.0]);
    assert_eq!(floats[36..48], *BONE.as_flattened());
    assert_eq!(floats[48..56], [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]);

    assert_eq!(filled!(with_nalgebra).as_bytes(), scene.as_bytes());
    assert_eq!(filled!(with_mint).as_bytes(), scene.as_bytes());
    // glam may put anything into the unused lanes of a `Mat3A`.
    assert_eq!(
        plain::Scene::from_bytes(filled!(with_glam).as_bytes()).unwrap(),
        scene
    );
}

#[test]
fn glams_types_are_fields_wherever_they_fit() {
    let scene = filled!(with_glam);
    let _: (glam::Mat4, glam::Mat3A, glam::Vec3, glam::Vec4, glam::UVec2) =
        (scene.view, scene.spin, scene.sun, scene.tint, scene.size);
    let _: (Matrix<f32, 3, 4, RowMajor>, Array<glam::Vec3, 2, 1>) = (scene.bone, scene.probes);
    let _: with_glam::PointsElement = glam::Vec4::ONE;
    // Twenty bytes cannot be aligned to sixteen.
    assert_eq!(with_glam::Push::ZERO.color, [0.0; 4]);
    assert_eq!(size_of::<with_glam::Push>(), 20);
}

#[test]
fn nalgebras_and_mints_types_are_fields_wherever_they_fit() {
    let scene = filled!(with_nalgebra);
    let _: (nalgebra::Matrix4<f32>, nalgebra::Vector3<f32>) = (scene.view, scene.sun);
    let _: Matrix<f32, 3, 3, ColumnMajor<1>> = scene.spin;
    assert_eq!(
        scene.skew,
        nalgebra::Matrix2x3::new(1.0, 2.0, 3.0, 4.0, 5.0, 6.0)
    );

    let scene = filled!(with_mint);
    let _: (mint::ColumnMatrix4<f32>, mint::Vector3<f32>) = (scene.view, scene.sun);
    assert_eq!(
        scene.skew,
        mint::ColumnMatrix2x3::from([[1.0, 4.0], [2.0, 5.0], [3.0, 6.0]])
    );
    assert_eq!(scene.bone, mint::RowMatrix3x4::from(BONE));
}

#[test]
fn results_convert_back() {
    let scene = filled!(plain);
    assert_eq!(
        glam::Mat4::from(scene.view).w_axis,
        glam::vec4(1.0, 2.0, 3.0, 1.0)
    );
    assert_eq!(
        glam::Mat3::from(scene.spin).row(0),
        glam::vec3(1.0, 2.0, 3.0)
    );
    assert_eq!(nalgebra::Matrix3x4::from(scene.bone)[(1, 3)], 8.0);
    assert_eq!(
        mint::ColumnMatrix3x4::from(scene.bone).w,
        [4.0, 8.0, 12.0].into()
    );
    assert_eq!(
        glam::Affine3A::from(scene.bone).translation,
        glam::vec3a(4.0, 8.0, 12.0)
    );
    assert_eq!(glam::Vec3::from(scene.probes[1]), glam::Vec3::Y);
}
