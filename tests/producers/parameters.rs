//! Names that the order of declarations must not decide.

use spirv_inlay::prelude::*;
use spirv_inlay::{Binding, Pipeline};

spirv_inlay::shader! {
    path: "shaders/parameters.slang",
    shaders: { listed: {}, swapped: { define: [("SWAP", 1)] } }
}

#[test]
fn uniform_parameters_are_named_after_their_entry_point() {
    macro_rules! check {
        ($shader:ident) => {
            assert_layout!($shader::ScaleParams { amount: 0, count: 4 } = 8);
            assert_layout!($shader::OffsetParams { count: 0, amount: 4 } = 8);
            assert_layout!($shader::ScaleAgainParams { amount: 0, count: 4 } = 8);
            assert_layout!($shader::UnreadParams { wind: 0 } = 12);
            assert_layout!($shader::BlurParamsBlock { blur.radius: 0 } = 4);
            let _: $shader::BlurParams = $shader::BlurParamsBlock::ZERO.blur;
            let _: Binding<$shader::ScaleCells> = $shader::bindings::SCALE_CELLS;
            let _: Binding<$shader::OffsetCells> = $shader::bindings::OFFSET_CELLS;
            let _: ($shader::ScaleCellsElement, $shader::OffsetCellsElement) = (1.0_f32, [1.0_f32; 2]);
            let used = $shader::entry::OFFSET.bindings().next().unwrap();
            assert_eq!(used.binding(), $shader::bindings::OFFSET_CELLS.binding());
        };
    }
    check!(listed);
    check!(swapped);
    let _: (listed::OffsetParams, swapped::OffsetParams) = (OffsetParams::ZERO, OffsetParams::ZERO);
    let push = listed::entry::OFFSET.push_constants().unwrap();
    assert_eq!(push.name(), "OffsetParams");
    const _: Pipeline<(), ()> = Pipeline::compute(Program::link(&[listed::entry::UNREAD]));
}

mod replaced {
    #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, spirv_inlay::ShaderLayout)]
    #[repr(C)]
    pub struct OffsetParams {
        pub count: u32,
        pub amount: f32,
    }

    spirv_inlay::shader! {
        path: "shaders/parameters.slang", types: { OffsetParams: OffsetParams }, derives: [PartialOrd]
    }
}

#[test]
fn options_apply_under_these_names() {
    assert_eq!(replaced::OffsetParams::RANGE, 0..8);
    assert!(
        replaced::ScaleParams::ZERO
            < replaced::ScaleParams {
                amount: 0.0,
                count: 1
            }
    );
}

mod pointees {
    spirv_inlay::shader! {
        path: "shaders/namesakes.slang", vulkan_version: "1.2",
        shaders: { listed: {}, swapped: { define: [("SWAP", 1)] } }
    }
}

#[test]
fn pointees_of_one_name_are_named_after_their_addresses() {
    use pointees::{listed, swapped};
    assert_layout!(listed::WeightsPointeeCell { value: 0 } = 4);
    assert_layout!(swapped::WeightsPointeeCell { value: 0 } = 4);
    assert_layout!(swapped::CountsPointeeCell { value: 0 } = 8);
}

mod holders {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        struct Item { float w[2]; };
        layout(binding = 0) uniform Src { Item src; };
        layout(binding = 1) uniform Aux { Item aux; };
        layout(binding = 2) buffer Dst { Item dst; };
        void main() {}
    " }
}

#[test]
fn a_struct_is_not_named_after_whichever_block_comes_first() {
    let _: holders::AuxItem = holders::Src::ZERO.src;
    assert_layout!(holders::AuxItem { w: 0 } = 32);
}

mod stripped {
    // `spirv-opt --strip-debug` of shaders/parameters.slang.
    spirv_inlay::shader! { bytes: "shaders/parameters_stripped.spv" }
}

#[test]
fn nameless_push_blocks_are_named_after_their_entry_point() {
    let _ = stripped::ScalePushConstants {
        member_0: 1.0_f32,
        member_1: 1_u32,
    };
    let offset = stripped::OffsetPushConstants {
        member_0: 1_u32,
        member_1: 0.0_f32,
    };
    assert_eq!(offset.push_bytes(), bytemuck::bytes_of(&[1_u32, 0]));
}
