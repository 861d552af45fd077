//! An engine's own buffers, commands and handles, on each adapter.

mod on_ash;
#[cfg(feature = "vulkano")]
mod on_vulkano;
#[cfg(feature = "wgpu")]
mod on_wgpu;
#[cfg(feature = "wgpu")]
mod wgpu_buffers;

use super::assert_refused;
use bytemuck::{Pod, Zeroable};
use spirv_inlay::{Pipeline, Program, ShaderLayout, ShaderSet, Target, VertexBuffer};

// Each workgroup of `plan` writes a draw of one triangle, and each triangle covers a quarter of the width.
spirv_inlay::shader! { shaders: {
    plan: { stage: "compute", src: "
        #version 450
        struct Command { uint vertexCount, instanceCount, firstVertex, firstInstance; };
        struct Groups { uint x, y, z; };
        layout(binding = 0) buffer Draws { Groups groups; uint count; Command commands[]; } draws;
        layout(set = 1, binding = 0) uniform Limit { uint limit; };
        void main() {
            draws.commands[gl_WorkGroupID.x] = Command(3, 1, 3 * gl_WorkGroupID.x, 0);
            if (gl_WorkGroupID.x == 0) draws.count = limit;
        }
    " },
    vs: { stage: "vertex", src: "
        #version 450
        layout(location = 0) in vec4 normal;
        layout(location = 1) in vec4 color;
        layout(location = 0) out vec4 shade;
        void main() {
            int corner = gl_VertexIndex % 3;
            gl_Position = vec4(gl_VertexIndex / 3 * 0.5 - (corner == 1 ? 0.5 : 1), 3 * corner - 3, 0.5, 1);
            shade = vec4(normal.r - normal.g, color.r, color.b, normal.a);
        }
    " },
    fs: { stage: "fragment", src: "
        #version 450
        layout(location = 0) in vec4 shade;
        layout(location = 0) out vec4 color;
        void main() { color = shade; }
    " },
    add: { stage: "compute", src: "
        #version 450
        layout(binding = 0) buffer Cell { uint value; } cells[2];
        void main() { cells[0].value += cells[1].value; }
    " },
} }

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
struct Corner {
    #[inlay(format = "unorm10_10_10_2")]
    normal: u32,
    #[inlay(format = "unorm8x4_bgra")]
    color: [u8; 4],
}

/// Red is 1 and green 0 in `normal`, and blue is 1 and red 0 in `color`.
const CORNERS: [Corner; 12] = [Corner {
    normal: 0xC000_03FF,
    color: [255, 0, 0, 0],
}; 12];
const PLAN: Program = Program::link(&[plan::entry::MAIN]);
const DRAW: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);
const ADD: Program = Program::link(&[add::entry::MAIN]);
const BUFFERS: &[VertexBuffer] = &[VertexBuffer::per_vertex::<Corner>()];
const DRAWING: Pipeline = Pipeline::graphics(DRAW, BUFFERS, &[Target::FLOAT]);
const THREE_GROUPS: plan::Draws = plan::Draws {
    groups: plan::Groups { x: 3, y: 1, z: 1 },
    count: 0,
};

/// A pixel of each quarter, when so many triangles are drawn.
fn quarters(drawn: usize) -> [[u8; 4]; 4] {
    std::array::from_fn(|at| {
        if at < drawn {
            [255, 0, 255, 255]
        } else {
            [0; 4]
        }
    })
}
