//! Names that Rust could not take as they are.

use spirv_inlay::prelude::*;

cases! {
    names_member_case_or_underscore: "cases/names_member_case_or_underscore.comp",
    names_member_keywords: "cases/names_member_keywords.comp",
    names_member_like_padding: "cases/names_member_like_padding.comp",
    names_member_non_raw_keywords: "cases/names_member_non_raw_keywords.comp",
    names_member_prelude: "cases/names_member_prelude.comp",
    names_struct_keywords: "cases/names_struct_keywords.comp",
    names_struct_prelude: "cases/names_struct_prelude.comp",
    names_struct_u32: "cases/names_struct_u32.comp",
    struct_two_layouts_same_members: "cases/struct_two_layouts_same_members.comp",
    struct_under_two_layouts: "cases/struct_under_two_layouts.comp",
}

mod as_spelled {
    spirv_inlay::shader! {
        names: "shader",
        derives: [Hash, PartialOrd],
        stage: "compute",
        src: "
            #version 450
            layout(constant_id = 0) const uint new = 1;
            struct entry { uint a; };
            struct bindings { uint b; };
            struct Specialization { uint c; };
            struct u32 { uint d; };
            struct core { uint e; };
            struct T { uint f; };
            layout(binding = 0) buffer sim_state {
                entry maxSpeed; bindings WORDS; Specialization s; u32 u; core c; T t; uint items[];
            } simState;
            void main() { simState.maxSpeed.a = new; }
        ",
    }
}

#[test]
fn members_that_collide_after_conversion_stay_apart() {
    assert_layout!(
        names_member_case_or_underscore::Data {
            foo_bar_2: 0,
            foo_bar: 4,
            foo_bar_3: 8,
            foobar: 12,
            _foo_bar: 16,
            foo_bar_: 20,
            tail: 32,
        } = 48
    );
}

#[test]
fn keywords_are_raw_or_renamed() {
    assert_layout!(
        names_member_keywords::Data {
            r#type: 0,
            r#fn: 4,
            r#match: 8,
            r#ref: 12,
            r#mod: 16,
            r#impl: 20,
            r#async: 24,
            r#gen: 28,
        } = 48
    );
    assert_layout!(
        names_member_non_raw_keywords::Data {
            self_2: 0,
            self_3: 4,
            crate_: 8,
            super_: 12,
            self_: 16
        } = 48
    );
    assert_layout!(
        names_member_prelude::Data {
            new: 0,
            r#box: 4,
            option: 8,
            default: 12,
            vec: 16,
            u32: 20
        } = 48
    );
}

#[test]
fn a_member_named_like_padding_is_data() {
    use names_member_like_padding::Data;
    assert_layout!(
        Data {
            _pad0: 0,
            _pad1: 4,
            _padding: 8,
            _pad2: 12,
            tail: 16
        } = 32
    );
    assert_ne!(
        pack!(Data {
            _pad0: 1.0,
            _pad1: 0.0,
            _padding: 0.0,
            tail: [0.0; 4]
        }),
        Data::ZERO
    );
}

#[test]
fn structs_named_like_keywords_and_the_prelude() {
    use names_struct_keywords as k;
    let sizes = [
        size_of::<k::Type>(),
        size_of::<k::Self_>(),
        size_of::<k::Self_2>(),
        size_of::<k::Crate>(),
    ];
    assert_eq!(sizes, [8, 12, 16, 20]);
    let sizes = [
        size_of::<k::Fn>(),
        size_of::<k::Match>(),
        size_of::<k::Ref>(),
        size_of::<k::DataM7>(),
    ];
    assert_eq!(sizes, [24, 28, 32, 36]);

    use names_struct_prelude as p;
    assert_eq!(
        [
            size_of::<p::Box>(),
            size_of::<p::Default>(),
            size_of::<p::Core>()
        ],
        [8, 16, 44]
    );
    assert_eq!(p::Data::zeroed_box().tail, 0);
    assert_layout!(names_struct_u32::Data { m0: 0, tail: 8 } = 12);
}

#[test]
fn one_name_with_two_layouts_is_named_after_its_blocks() {
    use struct_two_layouts_same_members::{DstPair, SrcPair};
    assert_eq!((size_of::<SrcPair>(), size_of::<DstPair>()), (16, 8));
    assert_eq!(SrcPair::from(DstPair { a: 1.0, b: 2.0 }).b, 2.0);

    assert_layout!(struct_under_two_layouts::SrcItem { w: 0, k: 32 } = 48);
    assert_layout!(struct_under_two_layouts::DstItem { w: 0, k: 8 } = 12);
}

#[test]
fn the_shaders_spelling_never_captures_a_generated_item() {
    assert_layout!(as_spelled::sim_state { maxSpeed.a: 0, WORDS.b: 4, s.c: 8, u.d: 12, c.e: 16, t.f: 20 } = 24);
    let _: (
        as_spelled::entry_2,
        as_spelled::Specialization_2,
        as_spelled::u32,
    ) = Default::default();
    assert_eq!(as_spelled::bindings::SIM_STATE.name(), "simState");
    assert_eq!(as_spelled::Specialization::new().with_new(3).get_new(), 3);
    assert_eq!(as_spelled::entry::MAIN.words(), as_spelled::WORDS);
}
