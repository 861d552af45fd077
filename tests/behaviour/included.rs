//! `header:` and `structs:`.

use std::mem::offset_of;

use spirv_inlay::prelude::*;

#[test]
fn a_header_gives_its_blocks_and_bindings() {
    mod types {
        spirv_inlay::shader! { header: "cases/included/types.glsl" }
        // The header leaves these names free.
        pub const WORDS: () = ();
        pub mod entry {}
    }
    let () = types::WORDS;
    assert_eq!((size_of::<types::Light>(), types::Push::RANGE), (48, 8..12));
    let (scene, textures) = (types::bindings::SCENE, types::bindings::TEXTURES);
    assert_eq!(
        (scene.set(), scene.binding(), textures.binding()),
        (1, 2, 3)
    );
}

#[test]
fn a_header_for_one_stage_need_not_name_it() {
    mod all {
        spirv_inlay::shader! { consts: ["*"], shaders: {
            reduce: { header: "cases/included/reduce.glsl" },
            cutout: { header: "cases/included/cutout.glsl" },
        } }
    }
    assert_eq!(
        (all::reduce::consts::LANES, all::cutout::consts::THRESHOLD),
        (64, 0.5)
    );
}

#[test]
fn a_listed_struct_has_the_layout_and_the_name_that_were_asked_for() {
    mod types {
        spirv_inlay::shader! { header: "cases/included/types.glsl", shaders: {
            std140: { structs: { Light: "std140", Decal: "std140" } },
            std430: { structs: { Light: "std430", Batch: "std430" } },
            scalar: { structs: { Light: "scalar", Tinies: "scalar" } },
        } }
    }
    use types::{scalar, std140, std430};
    assert_eq!(
        (
            offset_of!(std140::Light, weights),
            size_of::<std140::Light>()
        ),
        (16, 48)
    );
    assert_eq!(
        (
            offset_of!(std430::Light, weights),
            size_of::<std430::Light>()
        ),
        (12, 32)
    );
    assert_eq!(
        (
            offset_of!(scalar::Light, weights),
            size_of::<scalar::Light>()
        ),
        (12, 20)
    );
    assert_eq!(
        (size_of::<std140::Decal>(), size_of::<std430::Tiny>()),
        (16, 16)
    );
    let _: std430::SceneLight = std430::Scene::ZERO.sun;
    let _: spirv_inlay::DeviceAddress<scalar::Tinies> = std430::Batch::ZERO.tinies;
}

#[test]
fn the_shaders_beside_a_header_use_its_structs() {
    mod all {
        spirv_inlay::shader! { shaders: {
            common: { header: "cases/included/types.glsl", structs: { Tiny: "std430" } },
            cs: { stage: "compute", include: ["cases/included"], structs: { Local: "std430" }, src: r#"
                #version 450
                #extension GL_EXT_buffer_reference : require
                #extension GL_EXT_scalar_block_layout : require
                #extension GL_EXT_shader_explicit_arithmetic_types : require
                #include "types.glsl"
                struct Local { Decal decal; float size; };
                layout(binding = 0) buffer Decals { Decal decals[4]; Tiny tinies[]; };
                void main() {}
            "# },
        } }
    }
    let scene: all::cs::Scene = all::common::Scene::ZERO;
    let _: all::common::Light = scene.sun;
    let decals = pack!(all::cs::Decals {
        decals: [all::common::Decal::ZERO; 4]
    });
    assert_eq!(decals.with_elements(&[all::common::Tiny::ZERO]).len(), 64);
    assert_eq!(offset_of!(all::cs::Local, size), 8);
}
