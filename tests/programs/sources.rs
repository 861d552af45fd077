//! A shared header with its constants and structs, device addresses, and WGSL with overrides.

use spirv_inlay::prelude::*;
use spirv_inlay::{DeviceAddress, ImageFormat, SpecializationError, SpecializationErrorKind};

mod lit {
    spirv_inlay::shader! { shaders: {
        common: { header: "programs/shaders/lights.glsl", consts: ["MAX_LIGHTS", "FLAG_*", "SKY"], structs: { Probe: "std140" } },
        count: { stage: "compute", vulkan_version: "1.2", compiler: "glslang", define: [("STEP", 2), ("CLAMP", true)], consts: ["STEP"], src: r#"
            #version 460
            #extension GL_EXT_buffer_reference : require
            #include "programs/shaders/lights.glsl"
            layout(buffer_reference) buffer Counts { uint items[]; };
            layout(push_constant) uniform Push { Counts counts; };
            void main() {
            #if CLAMP
                counts.items[0] = scene.lights[0].flags * STEP;
            #endif
            }
        "# },
    } }
}

mod blur {
    spirv_inlay::shader! { lang: "wgsl", consts: ["TAPS"], src: "
        const TAPS = 4;
        override group = 64u;
        @id(7) override strength: f32;
        struct Kernel { offset: vec3f, weights: array<f32, TAPS> }
        @group(0) @binding(0) var<storage> kernel: Kernel;
        @group(0) @binding(1) var<storage, read_write> values: array<f32>;
        @group(0) @binding(2) var screen: texture_storage_2d<bgra8unorm, write>;

        @compute @workgroup_size(group)
        fn smear(@builtin(global_invocation_id) id: vec3u) { values[id.x] *= kernel.weights[0] * strength; }

        @compute @workgroup_size(8, 8)
        fn show(@builtin(global_invocation_id) id: vec3u) { textureStore(screen, id.xy, vec4f(values[id.x])); }
    " }
}

#[test]
fn a_header_gives_constants_structs_and_bindings() {
    use lit::common::{Light, Probe, bindings, consts};

    let light = pack!(Light {
        position: consts::SKY,
        flags: consts::FLAG_SHADOW | consts::FLAG_SPOT
    });
    let scene: lit::count::Scene = pack!(lit::common::Scene {
        lights: [light; consts::MAX_LIGHTS as usize]
    });
    assert_eq!(
        (scene.lights[3].position, scene.lights[3].flags),
        ([0.25, 0.5, 1.0], 3)
    );
    assert_eq!((bindings::SCENE.set(), bindings::SCENE.binding()), (1, 2));
    assert_eq!((size_of::<Probe>(), lit::count::consts::STEP), (48, 2_i32));
}

#[test]
fn addresses_are_stepped_and_converted() {
    let first = DeviceAddress::<u32>::new(0x1000);
    let push = lit::count::Push {
        counts: first.add(4).offset(-1).convert(),
    };
    assert_eq!(push.counts.element(1).get(), 0x1010);
    assert_eq!(first.byte_add(8).byte_offset(-2).get(), 0x1006);
}

#[test]
fn wgsl_has_structs_and_overrides() -> Result<(), SpecializationError> {
    let kernel = pack!(blur::Kernel {
        offset: [0.0; 3],
        weights: [0.25; blur::consts::TAPS as usize]
    });
    assert_eq!(kernel.as_bytes().len(), 32);
    assert_eq!(blur::Values {}.with_elements(&[1.0_f32; 3]).len(), 12);
    assert_eq!(
        blur::bindings::SCREEN.image().unwrap().format(),
        ImageFormat::Bgra8
    );

    let values = blur::Specialization::new().with_group(32);
    assert_eq!((values.get_group(), values.get_strength()), (32, None));
    let error = values.specialize(blur::entry::SMEAR).unwrap_err();
    assert_eq!(error.kind(), SpecializationErrorKind::NotSet);
    assert!(error.constants().eq(["strength"]));
    let values = values.with_strength(0.5);
    assert_eq!(
        values
            .specialize(blur::entry::SMEAR)?
            .group_counts([100, 1, 1]),
        Some([4, 1, 1])
    );
    assert_eq!(blur::entry::SHOW.workgroup_size(), Some([8, 8, 1]));
    Ok(())
}
