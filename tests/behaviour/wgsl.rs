//! WGSL gets all that GLSL gets.

use core::mem::offset_of;
use spirv_inlay::ash_0_38::BufferRange;
use spirv_inlay::prelude::*;
use spirv_inlay::{F16, Pipeline, ShaderSet, SpecializationErrorKind, Stage, Target, VertexBuffer};

mod scene {
    spirv_inlay::shader! {
        path: "cases/wgsl/scene.wgsl",
        consts: ["MAX_LIGHTS", "FLAG_*", "UP", "TURN", "TAPS", "SMALL", "IS_ON"],
        structs: { Unused: "std430" },
    }
}

mod both {
    spirv_inlay::shader! { shaders: {
        header: { header: "cases/wgsl/scene.wgsl", consts: ["MAX_LIGHTS"] },
        counting: { path: "cases/wgsl/scene.wgsl", entry: "count", strip: true, debug: true },
    } }
}

#[test]
fn a_struct_has_the_size_that_wgsl_gives_it() {
    use scene::{CameraDefault as Camera, Light};
    assert_eq!((size_of::<Light>(), size_of::<scene::Unused>()), (32, 32));
    assert_eq!(
        [
            offset_of!(Camera, skew),
            offset_of!(Camera, exposure),
            offset_of!(Camera, lights)
        ],
        [64, 128, 144]
    );
    assert_eq!(
        [
            size_of::<Camera>(),
            size_of::<scene::Pair>(),
            size_of::<scene::Turn>()
        ],
        [320, 64, 48]
    );
    assert_eq!(scene::Counters::size_for(2), 48);

    let light = pack!(Light {
        color: [1.0; 3],
        range: 9.0
    });
    let camera = pack!(Camera {
        skew: glam::Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0]),
        exposure: 0.5,
        lights: [light; 4],
        ..Camera::ZERO
    });
    assert_eq!(
        camera.as_bytes()[64..80],
        *bytemuck::bytes_of(&[1.0_f32, 2.0, 3.0, 4.0])
    );
    assert_eq!(camera.as_bytes()[252..256], 9.0_f32.to_ne_bytes());
}

#[test]
fn constants_arrive_in_their_own_types_abstract_ones_too() {
    use scene::consts::*;
    assert_eq!(
        (MAX_LIGHTS, FLAG_LIT, FLAG_ALL, IS_ON),
        (4_i32, 1_u32, u32::MAX, true)
    );
    assert_eq!(
        (UP, TAPS, SMALL),
        ([0.0_f32, 1.5, 0.0], [0.25_f32, 0.5], F16::from_f32(1.5))
    );
    assert_eq!((TURN[(2, 0)], TURN[(0, 1)]), (3.0, 4.0));
}

#[test]
fn a_header_and_one_entry_point_share_their_structs() {
    let camera: both::counting::CameraDefault = both::header::CameraDefault::ZERO;
    assert_eq!(
        camera.lights.len(),
        both::header::consts::MAX_LIGHTS as usize
    );
    assert!(both::header::bindings::SHADOWS.is_comparison());
    let entries = spirv_inlay_reflect::reflect(both::counting::WORDS)
        .unwrap()
        .entry_points;
    assert_eq!(
        Vec::from_iter(entries.iter().map(|entry| entry.stage)),
        [Stage::Compute]
    );
}

#[test]
fn entry_points_of_one_file_make_a_pipeline() {
    #[derive(ShaderLayout)]
    #[repr(C)]
    struct Vertex {
        uv: [f32; 2],
        position: [f32; 3],
    }
    #[derive(ShaderLayout)]
    #[inlay(matches = scene::Light)]
    #[repr(C)]
    struct Light {
        color: glam::Vec3,
        range: f32,
        _end: [u32; 4],
    }
    #[derive(ShaderSet)]
    #[inlay(matches = DRAW)]
    struct Frame {
        camera: BufferRange<scene::CameraDefault>,
    }
    const DRAW: Program = Program::link(&[scene::entry::VS_MAIN, scene::entry::FS_MAIN]);
    const DRAWING: Pipeline<Frame> = Pipeline::graphics(
        DRAW,
        &[VertexBuffer::per_vertex::<Vertex>()],
        &[Target::FLOAT],
    );

    let drawing = DRAWING;
    let attributes = drawing.vertex_input().unwrap().attributes();
    assert_eq!(
        Vec::from_iter(attributes.map(|own| (own.location(), own.offset()))),
        [(0, 8), (1, 0)]
    );
    assert_eq!(DRAW.bindings().count(), 1);
    assert_eq!(size_of::<Light>(), size_of::<scene::Light>());
}

#[test]
fn overrides_have_setters_and_are_missed_by_name() {
    let values = scene::Specialization::new().with_flag_late(5);
    assert_eq!(
        (
            values.get_flag_late(),
            values.get_steps(),
            values.get_bias()
        ),
        (5, None, None)
    );
    assert_eq!(values.workgroup_size(scene::entry::COUNT), [10, 2, 1]);
    assert_eq!(
        values.with_steps(4).workgroup_size(scene::entry::COUNT),
        [4, 2, 1]
    );
    assert!(values.specialize(scene::entry::VS_MAIN).is_ok());

    for error in [
        values.specialize(scene::entry::FS_MAIN).unwrap_err(),
        values.info().unwrap_err(),
        scene::entry::FS_MAIN.bake().unwrap_err(),
    ] {
        assert_eq!(error.kind(), SpecializationErrorKind::NotSet);
        assert_eq!(Vec::from_iter(error.constants()), ["bias"]);
    }
    let values = values.with_bias(0.5).checked();
    assert_eq!(
        (values.get_bias(), values.info().unwrap().entries().len()),
        (Some(0.5), 2)
    );
    let error = values.with_flag_late(0).info().unwrap_err();
    assert_eq!(error.kind(), SpecializationErrorKind::NotPositive);
}

mod nested {
    spirv_inlay::shader! { lang: "wgsl", src: "
        const WIDE = 8 * 4;
        struct Inner { @align(16) x: u32 }
        struct Middle { a: u32, inners: array<Inner, 2>, @align(WIDE) b: u32 }
        alias Same = Middle;
        struct Outer { a: u32, inner: Inner, b: u32, middle: Same }
        @group(0) @binding(0) var<storage, read_write> outer: Outer;
        @compute @workgroup_size(1) fn run() { outer.inner.x = 7u; }
    " }
}

#[test]
fn a_members_alignment_also_aligns_the_structs_around_it() {
    use nested::{Middle, Outer};
    assert_layout!(
        Middle {
            a: 0,
            inners: 16,
            b: 64
        } = 96
    );
    assert_layout!(
        Outer {
            a: 0,
            inner: 16,
            b: 32,
            middle: 64
        } = 160
    );
}

mod wide {
    spirv_inlay::shader! { lang: "wgsl", consts: ["*"], src: "
        const SEED = 1099511628211;
        const DEBT = -3000000001;
        const PAIR = vec2(1, 5000000001);
        const HUGE = 1e39;
        @compute @workgroup_size(1) fn run() {}
    " }
}

#[test]
fn an_abstract_constant_that_needs_64_bits_gets_them() {
    use wide::consts::*;
    assert_eq!((SEED, DEBT), (1_099_511_628_211_i64, -3_000_000_001_i64));
    assert_eq!((PAIR, HUGE), ([1_i64, 5_000_000_001], 1e39_f64));
}

mod accented {
    spirv_inlay::shader! {
        lang: "wgsl",
        src: "
            const ÄRA = 3.0;
            const MAX_GRÖSSE = 2u;
            @compute @workgroup_size(1) fn glätten() {}
            @compute @workgroup_size(1) fn other() {}
        ",
        shaders: { all: { consts: ["*"] }, listed: { consts: ["ÄRA", "MAX_*"], entry: "glätten" } }
    }
}

#[test]
fn options_take_names_outside_ascii() {
    use accented::{all, listed};
    assert_eq!(
        (all::consts::ÄRA, all::consts::MAX_GRÖSSE),
        (3.0_f32, 2_u32)
    );
    assert_eq!((listed::consts::ÄRA, listed::consts::MAX_GRÖSSE), (3.0, 2));
    assert_eq!(listed::entry::GLÄTTEN.name(), "glätten");
}
