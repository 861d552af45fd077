//! Arrays of a fixed length.

use spirv_inlay::prelude::*;

use crate::support::{floats, offset_in};

cases! {
    array_4096_elements: "cases/array_4096_elements.comp",
    array_of_arrays_std140: "cases/array_of_arrays_std140.comp",
    array_of_structs_padded: "cases/array_of_structs_padded.comp",
    array_scalar_std140: "cases/array_scalar_std140.comp",
    array_vec3_std430_and_scalar: "cases/array_vec3_std430_and_scalar.comp",
    struct_scalar_array_tail_padding: "cases/struct_scalar_array_tail_padding.comp",
}

#[test]
fn a_padded_array_acts_like_a_plain_one() {
    assert_layout!(array_scalar_std140::Data { w: 0, tail: 80 } = 96);
    let mut data = array_scalar_std140::Data {
        w: [1.0, 2.0, 3.0, 4.0, 5.0].into(),
        ..Default::default()
    };
    data.w[4] += 1.0;
    data.w.iter_mut().for_each(|w| *w *= 2.0);
    assert_eq!(<[f32; 5]>::from(data.w), [2.0, 4.0, 6.0, 8.0, 12.0]);
    assert_eq!(floats(data.as_bytes())[12..17], [8.0, 0.0, 0.0, 0.0, 12.0]);
    assert_eq!((data.w.len(), data.w.get(5)), (5, None));
}

#[test]
fn a_long_array_is_filled_on_the_heap() {
    assert_layout!(array_4096_elements::Data { tail: 65536 } = 65552);
    let mut data = array_4096_elements::Data::zeroed_box();
    data.v[4095] = 1.5;
    assert_eq!(floats(data.as_bytes())[4095 * 4], 1.5);
}

#[test]
fn dimensions_keep_their_order() {
    assert_layout!(array_of_arrays_std140::Data { tail: 384 } = 400);
    let data = pack!(array_of_arrays_std140::Data {
        grid: [[[1.0; 4]; 3]; 2],
        tail: 0.0
    });
    assert_eq!(offset_in(&data, &data.grid[1][2][3]), 192 + 2 * 64 + 3 * 16);
}

#[test]
fn an_element_is_one_stride_long() {
    assert_layout!(array_of_structs_padded::Item { v: 0, w: 16 } = 32);
    assert_layout!(array_of_structs_padded::Data { tail: 96 } = 112);
    let _: [array_of_structs_padded::Item; 3] = array_of_structs_padded::Data::ZERO.items;
}

#[test]
fn only_a_tight_array_is_a_plain_one() {
    assert_layout!(array_vec3_std430_and_scalar::Wide { tail: 48 } = 64);
    assert_layout!(array_vec3_std430_and_scalar::Tight { tail: 36 } = 40);
    let tight = pack!(array_vec3_std430_and_scalar::Tight {
        v: [[1.0, 2.0, 3.0]; 3],
        tail: 0.0
    });
    let wide = pack!(array_vec3_std430_and_scalar::Wide {
        v: tight.v,
        tail: 0.0
    });
    let plain: [[f32; 3]; 3] = tight.v;
    assert_eq!(
        (offset_in(&wide, &wide.v[2]), wide.v.to_array()),
        (32, plain)
    );
}

#[test]
fn a_member_lies_inside_the_last_element() {
    use struct_scalar_array_tail_padding::{Data, Inner};
    assert_layout!(Data { items: 0, tail: 28 } = 32);
    let data = pack!(Data {
        items: [pack!(Inner { d: 1.0, f: 2.0 }); 2],
        tail: 3.0
    });
    assert_eq!(offset_in(&data, &data.items[1].f), 24);
    assert_eq!(floats(data.as_bytes())[6..], [2.0, 3.0]);
}

#[test]
fn both_kinds_of_array_iterate_from_either_end() {
    let mut padded: spirv_inlay::Array<u32, 3, 3> = [1, 2, 3].into();
    let mut tight: spirv_inlay::TightArray<u32, 3, 3, 2> = [1, 2, 3].into();
    assert!(
        padded
            .iter()
            .enumerate()
            .rev()
            .eq([(2, &3), (1, &2), (0, &1)])
    );
    assert!(
        tight
            .iter()
            .enumerate()
            .rev()
            .eq([(2, &3), (1, &2), (0, &1)])
    );
    padded.fill(7);
    *tight.iter_mut().next_back().unwrap() = 9;
    assert_eq!((padded.to_array(), tight.to_array()), ([7; 3], [1, 2, 9]));
}
