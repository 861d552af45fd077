//! Device addresses, and the blocks that only they reach.

use spirv_inlay::DeviceAddress;
use spirv_inlay::prelude::*;

cases! {
    address_as_last_push_member: "cases/address_as_last_push_member.comp",
    pointer_basic: "cases/pointer_basic.comp",
    pointer_from_integer: "cases/pointer_from_integer.comp",
    pointer_only_reachable_types: "cases/pointer_only_reachable_types.comp",
    pointer_step: "cases/pointer_step.comp",
    pointer_self_referential: "cases/pointer_self_referential.comp",
}

#[test]
fn an_address_is_eight_bytes_typed_by_its_target() {
    use address_as_last_push_member::{Launch, Tally};
    assert_layout!(
        Launch {
            amount: 0,
            target: 8
        } = 16
    );
    assert_layout!(
        Tally {
            hits: 0,
            r#where: 8
        } = 16
    );
    let launch = pack!(Launch {
        amount: 1,
        target: 0x1_0000_0002
    });
    let target: DeviceAddress<Tally> = launch.target;
    assert_eq!((target.get(), Launch::RANGE), (0x1_0000_0002, 0..16));

    assert_layout!(
        pointer_basic::Push {
            index: 0,
            src: 8,
            dst: 16
        } = 32
    );
    let _: [DeviceAddress<pointer_basic::Floats>; 2] = pointer_basic::Push::ZERO.dst;
}

#[test]
fn targets_are_generated_however_they_are_reached() {
    assert_layout!(pointer_from_integer::Target { pos: 0, w: 12 } = 16);

    use pointer_only_reachable_types::{Mesh, Vertex, Vertices};
    assert_layout!(
        Mesh {
            count: 0,
            vertices: 8
        } = 16
    );
    assert_layout!(Vertex { pos: 0, uv: 12 } = 20);
    let _: DeviceAddress<Vertices> = Mesh::ZERO.vertices;
    assert_eq!(Vertices::size_for(3), 60);
}

#[test]
fn a_block_may_point_to_itself() {
    use pointer_self_referential::{Node, Push};
    let node = Node {
        next: Push::ZERO.head,
        ..Node::ZERO
    };
    assert_eq!(node.next, DeviceAddress::<Node>::NULL);
    assert_layout!(Node { value: 0, next: 8 } = 16);
}

mod variants {
    spirv_inlay::shader! {
        stage: "compute", vulkan_version: "1.2",
        src: "
            #version 460
            #extension GL_EXT_buffer_reference : require
            layout(buffer_reference) buffer Leaf { VALUE value; };
            layout(buffer_reference) buffer Branch { Leaf leaf; };
            layout(push_constant) uniform Push { Branch branch; };
            void main() { branch.leaf.value = VALUE(1); }
        ",
        shaders: {
            a: { define: [("VALUE", "float")] },
            b: { define: [("VALUE", "float")] },
            c: { define: [("VALUE", "vec2")] },
        },
    }
}

#[test]
fn structs_are_shared_only_if_all_that_they_reach_is() {
    use std::any::TypeId;
    assert_eq!(
        TypeId::of::<variants::a::Push>(),
        TypeId::of::<variants::b::Push>()
    );
    assert_ne!(
        TypeId::of::<variants::a::Push>(),
        TypeId::of::<variants::c::Push>()
    );
    let _: DeviceAddress<variants::c::Leaf> = variants::c::Branch::ZERO.leaf;
}

mod steps {
    spirv_inlay::shader! {
        stage: "compute", vulkan_version: "1.2",
        src: "
            #version 460
            #extension GL_EXT_buffer_reference2 : require
            layout(buffer_reference, std430, buffer_reference_align = ALIGN) buffer Dot { MEMBERS; };
            layout(push_constant) uniform Push { Dot dots; int index; };
            void main() { BODY = 1; }
        ",
        shaders: {
            wide: { define: [("ALIGN", "64"), ("MEMBERS", "float x; float y"), ("BODY", "dots[index].y")] },
            tight: { define: [("ALIGN", "4"), ("MEMBERS", "vec3 x"), ("BODY", "(dots - index).x.x")] },
            constant: { define: [("ALIGN", "8"), ("MEMBERS", "float x; float y"), ("BODY", "dots[4].x")] },
            still: { define: [("ALIGN", "32"), ("MEMBERS", "float x; int y"), ("BODY", "dots.x")] },
        },
    }
}

#[test]
fn a_target_that_glsl_steps_over_is_one_stride_long() {
    assert_eq!(pointer_step::Push::ZERO.dots.add(1).get(), 16);
    let sizes = [
        size_of::<steps::wide::Dot>(),
        size_of::<steps::tight::Dot>(),
        size_of::<steps::constant::Dot>(),
        size_of::<steps::still::Dot>(),
    ];
    assert_eq!(sizes, [64, 12, 8, 8]);
}

#[test]
fn an_address_converts_to_a_target_that_agrees() {
    use pointer_only_reachable_types::{Vertex, Vertices};
    #[derive(spirv_inlay::ShaderLayout)]
    #[repr(C)]
    struct Own {
        pos: [f32; 3],
        uv: [f32; 2],
    }
    let first = DeviceAddress::<Own>::new(100).add(2);
    let all: DeviceAddress<Vertices> = first.convert();
    assert_eq!(all.element(1), first.convert::<Vertex>().byte_add(20));
    assert_eq!(
        (
            all.get(),
            first.offset(-1).get(),
            all.byte_offset(-40).get()
        ),
        (140, 120, 100)
    );
}
