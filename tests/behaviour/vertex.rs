//! The attributes that vertex structs give. `ui/` has the structs that are refused.

use spirv_inlay::Scalar::{F16, F32, F64, I16, U8, U32};
use spirv_inlay::{Scalar, ShaderLayout, VertexBuffer, VertexInput};

/// Location, buffer, offset, scalar, components, and whether it is normalized.
fn attributes(input: VertexInput<'_>) -> Vec<(u32, u32, u32, Scalar, u32, bool)> {
    Vec::from_iter(input.attributes().map(|attribute| {
        let format = attribute.format();
        (
            attribute.location(),
            attribute.buffer(),
            attribute.offset(),
            format.scalar(),
            format.component_count(),
            format.is_normalized(),
        )
    }))
}

mod mesh {
    spirv_inlay::shader! { stage: "vertex", src: "
        #version 450
        layout(location = 0) in vec3 position;
        layout(location = 1) in vec2 texCoord;
        layout(location = 2) in vec4 in_normal;
        layout(location = 3) in uvec4 joints;
        layout(location = 6) in mat3 spin;
        layout(location = 9) in uint id;
        void main() { gl_Position = vec4(spin * position + in_normal.xyz, texCoord.x + joints.x + id); }
    " }
}

#[derive(ShaderLayout)]
#[repr(C)]
struct Vertex {
    tex_coord: [half::f16; 2],
    position: glam::Vec3,
    unread: f32,
    #[inlay(location = 2, normalized)]
    normal: [i16; 4],
    joints: [u8; 4],
}

#[derive(ShaderLayout)]
#[repr(C)]
struct Instance {
    id: u32,
    spin: glam::Mat3A,
}

#[test]
fn fields_of_several_buffers_feed_the_inputs() {
    const INPUT: VertexInput = VertexInput::new(
        mesh::entry::MAIN,
        &[
            VertexBuffer::per_vertex::<Vertex>(),
            VertexBuffer::per_instance::<Instance>(),
        ],
    );
    assert_eq!(
        attributes(INPUT),
        [
            (0, 0, 4, F32, 3, false),
            (1, 0, 0, F16, 2, false),
            (2, 0, 20, I16, 4, true),
            (3, 0, 28, U8, 4, false),
            (6, 1, 16, F32, 3, false),
            (7, 1, 32, F32, 3, false),
            (8, 1, 48, F32, 3, false),
            (9, 1, 0, U32, 1, false),
        ]
    );
    let buffers = INPUT
        .buffers()
        .map(|buffer| (buffer.stride(), buffer.is_per_instance()));
    assert_eq!(Vec::from_iter(buffers), [(32, false), (64, true)]);
}

mod odd {
    spirv_inlay::shader! { stage: "vertex", src: "
        #version 450
        layout(location = 0) in dvec3 corners[2];
        layout(location = 4) in vec2 uv;
        layout(location = 4, component = 2) in float fog;
        void main() { gl_Position = vec4(corners[1].x, uv, fog); }
    " }
}

#[derive(ShaderLayout)]
#[inlay(vertex = odd::entry::MAIN)]
#[repr(C)]
struct Odd {
    corners: [[f64; 3]; 2],
    #[inlay(location = 4)]
    uv_and_fog: [f32; 3],
}

#[test]
fn wide_vectors_take_two_locations_and_components_share_one() {
    let buffers = [VertexBuffer::per_vertex::<Odd>()];
    assert_eq!(
        attributes(VertexInput::new(odd::entry::MAIN, &buffers)),
        [
            (0, 0, 0, F64, 3, false),
            (2, 0, 24, F64, 3, false),
            (4, 0, 48, F32, 3, false)
        ]
    );
}
