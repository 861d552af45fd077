//! Blocks that end in a runtime array.

use spirv_inlay::prelude::*;
use spirv_inlay::{BytesError, Padded};

use crate::support::floats;

cases! {
    header_then_runtime_array: "cases/header_then_runtime_array.comp",
    runtime_array_after_wide_header: "cases/runtime_array_after_wide_header.comp",
    runtime_array_only: "cases/runtime_array_only.comp",
    runtime_array_padded_stride: "cases/runtime_array_padded_stride.comp",
    runtime_array_with_header: "cases/runtime_array_with_header.comp",
    descriptor_array_unsized: "cases/descriptor_array_unsized.comp",
}

#[test]
fn a_header_ends_where_its_array_starts() {
    assert_layout!(runtime_array_with_header::Data { count: 0 } = 16);
    assert_layout!(descriptor_array_unsized::Data { count: 0 } = 8);
    assert_layout!(runtime_array_after_wide_header::Data { scale: 0, count: 8 } = 12);
    const TWO: usize = runtime_array_after_wide_header::Data::size_for(2);
    assert_eq!(TWO, 20);
    assert_eq!(
        runtime_array_with_header::Data::size_for(usize::MAX),
        usize::MAX
    );
}

#[test]
fn a_block_may_be_only_its_array() {
    let bytes = runtime_array_only::Data {}.with_elements(&[1, 2, 3]);
    assert_eq!(bytes, bytemuck::bytes_of(&[1_u32, 2, 3]));
    assert_eq!(runtime_array_only::Data::read(&bytes).unwrap().1, [1, 2, 3]);
}

#[test]
fn an_element_is_one_stride_long() {
    use runtime_array_padded_stride::{Item, ItemsElement, Points, PointsElement};
    assert_eq!(
        (
            size_of::<PointsElement>(),
            size_of::<ItemsElement>(),
            size_of::<Item>()
        ),
        (16, 32, 32)
    );
    let bytes = Points {}.pack_elements([glam::Vec3::ONE, glam::Vec3::Z]);
    assert_eq!(floats(&bytes), [1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
}

#[test]
fn a_block_is_written_and_viewed_in_place() {
    use header_then_runtime_array::Queue;
    let mut memory = [u32::MAX; 14];
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut memory);
    let slots = [[1, 2, 3], [4, 5, 6]].map(Padded::new);
    assert_eq!(
        pack!(Queue { used: 2 }).write_to(bytes, &slots),
        Ok(16 + 2 * 16)
    );

    let (header, viewed) = Queue::split_mut(bytes).unwrap();
    header.used += 1;
    viewed[1][2] = 7;
    // The last eight bytes are no whole element.
    assert_eq!(Queue::split(bytes).unwrap().1.len(), 2);
    assert_eq!(memory[..13], [3, 0, 0, 0, 1, 2, 3, 0, 4, 5, 7, 0, u32::MAX]);
}

#[test]
fn short_and_misaligned_bytes_are_errors() {
    use header_then_runtime_array::Queue;
    let mut memory = [0_u32; 12];
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut memory);
    assert_eq!(
        Queue::split(&bytes[..15]).unwrap_err(),
        BytesError::TooShort {
            needed: 16,
            found: 15
        }
    );
    assert_eq!(
        Queue::split(&bytes[1..]).unwrap_err(),
        BytesError::Misaligned { alignment: 4 }
    );

    let (queue, slot) = (pack!(Queue { used: 9 }), Padded::new([1, 2, 3]));
    assert_eq!(
        queue.write_to(bytes, &[slot; 3]),
        Err(BytesError::TooShort {
            needed: 64,
            found: 48
        })
    );
    assert_eq!(bytes, [0; 48]);
    queue.write_to(&mut bytes[1..], &[slot]).unwrap();
    assert_eq!(Queue::read(&bytes[1..]), Ok((queue, vec![slot])));
}
