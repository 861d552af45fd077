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
            swizzled: { define: [("ALIGN", "64"), ("MEMBERS", "vec2 x"), ("BODY", "dots[int(length(dots[index].x.yx))].x.x")] },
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
        size_of::<steps::swizzled::Dot>(),
        size_of::<steps::still::Dot>(),
    ];
    assert_eq!(sizes, [64, 12, 8, 64, 8]);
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

mod aligned {
    spirv_inlay::shader! { stage: "compute", vulkan_version: "1.2", src: "
        #version 460
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference, buffer_reference_align = 64) buffer Wide { float first; };
        layout(buffer_reference) buffer Usual { float first; };
        layout(buffer_reference, buffer_reference_align = 4) buffer Narrow { float items[]; };
        layout(push_constant) uniform Push { Wide wide; Usual usual; Narrow narrow; };
        void main() { wide.first = usual.first + narrow.items[1]; }
    " }
}

#[test]
fn a_target_has_the_alignment_that_the_code_claims() {
    use aligned::{Narrow, Usual, Wide};
    use spirv_inlay::AddressTarget;
    assert_eq!(
        [Wide::ALIGNMENT, Usual::ALIGNMENT, Narrow::ALIGNMENT],
        [64, 16, 4]
    );
}

#[test]
fn the_address_of_elements_fills_a_block_that_is_only_their_array() {
    let narrow = spirv_inlay::DeviceAddress::<f32>::new(0x40);
    let push = spirv_inlay::pack!(aligned::Push {
        narrow,
        ..Default::default()
    });
    assert_eq!(push.narrow.get(), 0x40);
}

/// Longer than rustc's stack would allow a recursive comparison.
mod chain {
    use spirv_inlay::{DeviceAddress, Pipeline, Program, ShaderLayout};

    spirv_inlay::shader! { stage: "compute", vulkan_version: "1.2", src: "
        #version 460
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Link;
        layout(buffer_reference) buffer Link { Link next; uint value; };
        layout(push_constant) uniform Push { Link next; uint value; } push;
        void main() { push.next.next.value = push.value; }
    " }

    macro_rules! links {
        ($last:ident) => {};
        ($name:ident $next:ident $($rest:ident)*) => {
            #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, ShaderLayout)]
            #[repr(C)]
            pub struct $name { next: DeviceAddress<$next>, value: u32 }
            links!($next $($rest)*);
        };
    }

    links!(A B C D E F G H I J K L M N O P Q R S T U V W X Y Z A2 B2 C2 D2 E2 F2 G2 H2 I2 J2 K2 L2 M2 N2 O2 P2 A);
    links!(Head A2);
    links!(Q2 R2 S2 T2 U2 V2 W2 X2 Y2 Z2 Odd);

    #[derive(ShaderLayout)]
    #[repr(C)]
    pub struct Odd {
        next: DeviceAddress<Odd>,
        value: f32,
    }

    #[test]
    fn targets_are_compared_to_any_depth_and_around_cycles() {
        const CIRCLE: Pipeline<(), Head> = Pipeline::compute(Program::link(&[entry::MAIN]));
        let circle = CIRCLE;
        let refused =
            std::panic::catch_unwind(|| Pipeline::<(), Q2>::compute(circle.program())).unwrap_err();
        assert_eq!(
            refused
                .downcast_ref::<String>()
                .unwrap()
                .lines()
                .next()
                .unwrap(),
            "`Q2::next.next.next.next.….next.next.next.next` points to another type than `next.next.next.next.….next.next.next.next` \
             in the inline shader: `Odd::value` holds `f32`, but `value` (uint) in the inline shader holds `u32`"
        );
    }
}
