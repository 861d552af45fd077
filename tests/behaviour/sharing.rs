//! `shaders:`.

use std::any::TypeId;

use spirv_inlay::prelude::*;

mod segments {
    spirv_inlay::shader! {
        shaders: {
            reader: { path: "cases/shared_types/reader.comp" },
            writer: { path: "cases/shared_types/writer.comp" },
        }
    }
}

mod blur {
    spirv_inlay::shader! {
        stage: "compute",
        define: [("TAPS", "3"), "WEIGHTED"],
        src: "
            #version 450
            layout(local_size_x = TAPS) in;
            struct Tap { vec2 offset; };
            layout(binding = 0) buffer Params { Tap taps[TAPS]; };
            layout(push_constant) uniform Push {
                vec2 direction;
            #ifdef WEIGHTED
                float weight;
            #endif
            };
            void main() { taps[0].offset = direction * weight; }
        ",
        shaders: {
            narrow: {},
            same: {},
            wide: { define: [("TAPS", "9")] },
            bare: { generate_structs: false },
            r#type: { math: "glam" },
        },
    }
}

#[test]
fn a_struct_that_is_the_same_everywhere_is_one_type() {
    let segment = segments::Segment {
        head: [0.0, 1.0],
        tail: [2.0, 3.0],
    };
    let written = segments::writer::Produced {}.with_elements(&[segment]);
    let read: Vec<segments::reader::Segment> =
        segments::reader::Consumed::read(&written).unwrap().1;
    assert_eq!(read, [segment]);

    let push: blur::Push = pack!(blur::narrow::Push {
        direction: [1.0, 0.0],
        weight: 0.5
    });
    let _: blur::wide::Push = push;
}

#[test]
fn a_name_with_several_meanings_stays_in_each_module() {
    let narrow: [blur::Tap; 3] = blur::narrow::Params::ZERO.taps;
    let wide: [blur::Tap; 9] = blur::wide::Params::ZERO.taps;
    assert_eq!((size_of_val(&narrow), size_of_val(&wide)), (24, 72));
    assert_eq!(
        TypeId::of::<blur::narrow::Params>(),
        TypeId::of::<blur::same::Params>()
    );
}

#[test]
fn a_shaders_own_define_overrides_the_outer_one() {
    assert_eq!(blur::narrow::entry::MAIN.workgroup_size(), Some([3, 1, 1]));
    assert_eq!(blur::wide::entry::MAIN.workgroup_size(), Some([9, 1, 1]));
}

#[test]
fn a_shader_with_its_own_struct_options_has_its_own_structs() {
    assert_eq!(blur::r#type::Tap::ZERO.offset, glam::Vec2::ZERO);
}

#[test]
fn without_structs_a_binding_still_knows_its_block() {
    let params: spirv_inlay::Binding<spirv_inlay::resource::StorageBuffer> =
        blur::bare::bindings::PARAMS;
    assert_eq!(params.block_size(), Some(24));
    assert_eq!(
        blur::bare::entry::MAIN.push_constants().unwrap().range(),
        0..12
    );
}
