//! The Rust side of a WESL shader has its authors' names, from all its files.

use spirv_inlay::ash_0_38::BufferRange;
use spirv_inlay::{Pipeline, Program, ShaderSet, ShaderStruct, Stage, Target};

spirv_inlay::shader! {
    packages: { engine: "cases/wesl/lib" },
    variants: { FOG: bool, JITTER: bool },
    shaders: {
        common: { header: "cases/wesl/lib/camera.wesl", consts: ["MAX_*"] },
        vs: { path: "cases/wesl/place.wesl" },
        fs: { path: "cases/wesl/paint.wesl", define: [("ROW", 2)], consts: ["MAX_LIGHTS"] },
    },
}

const DRAW: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);

#[derive(ShaderSet)]
#[inlay(matches = DRAW)]
struct Frame {
    camera: BufferRange<Camera>,
    fog: BufferRange<fs::FogParams>,
    sky: BufferRange<fs::SkyParams>,
}

#[test]
fn an_imported_struct_is_one_type() {
    let _: [Camera; 3] = [common::Camera::ZERO, vs::Camera::ZERO, fs::Camera::ZERO];
    assert_layout!(
        Camera {
            view: 0,
            jitter: 64
        } = 80
    );
    assert_eq!([common::consts::MAX_LIGHTS, fs::consts::MAX_LIGHTS], [4; 2]);
}

#[test]
fn a_binding_stays_when_no_code_uses_it() {
    const DRAWING: Pipeline<Frame> = Pipeline::graphics(DRAW, &[], &[Target::FLOAT])
        .specialized(&fs::Specialization::new().with_exposure(2.0));
    assert_eq!(fs::bindings::SKY.binding(), 2);
    for &variant in Variant::ALL {
        let pipeline = DRAWING.variant(variant).unwrap();
        let used = pipeline.entry(Stage::Fragment).unwrap().bindings();
        let names = Vec::from_iter(used.map(|it| it.name()));
        assert_eq!(names, ["camera", "fog"][..=usize::from(variant.fog)]);
    }
}
