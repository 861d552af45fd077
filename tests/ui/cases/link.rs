//! Stages that `Program::link` refuses.

use spirv_inlay::Program;

mod vs {
    spirv_inlay::shader! { path: "../shaders/mesh.vert" }
}

spirv_inlay::shader! {
    path: "../shaders/mesh.frag",
    shaders: {
        good: {},
        no_output: { define: [("UV", "layout(location = 0) in vec2 uv; layout(location = 1) in vec3 normal")] },
        moved: { define: [("UV", "layout(location = 2) in vec2 uv")] },
        component: { define: [("UV", "layout(location = 0, component = 2) in vec2 uv")] },
        wider: { define: [("UV", "layout(location = 0) in vec3 uv")] },
        storage: { define: [("FRAME", "readonly buffer Frame { layout(offset = 32) float time; }")] },
        integer: { define: [("FRAME", "uniform Frame { layout(offset = 32) uint time; }")] },
        shifted: { define: [("FRAME", "uniform Frame { float time; }")] },
        row_major: { define: [("PUSH", "layout(row_major) mat4 view")] },
        narrow: { define: [("PUSH", "mat2 view")] },
    },
}

mod taps {
    spirv_inlay::shader! {
        src: "
            #version 450
            layout(push_constant, RULE) uniform Push { float taps[4]; };
            void main() { float first = taps[0]; }
        ",
        shaders: {
            vs: { stage: "vertex", define: [("RULE", "std430")] },
            fs: { stage: "fragment", define: [("RULE", "std140")] },
        },
    }
}

const NO_OUTPUT: Program = Program::link(&[vs::entry::MAIN, no_output::entry::MAIN]);
const MOVED: Program = Program::link(&[vs::entry::MAIN, moved::entry::MAIN]);
const COMPONENT: Program = Program::link(&[vs::entry::MAIN, component::entry::MAIN]);
const WIDER: Program = Program::link(&[vs::entry::MAIN, wider::entry::MAIN]);
const TWO_KINDS: Program = Program::link(&[vs::entry::MAIN, storage::entry::MAIN]);
const BYTE_TYPE: Program = Program::link(&[vs::entry::MAIN, integer::entry::MAIN]);
const TWO_OFFSETS: Program = Program::link(&[vs::entry::MAIN, shifted::entry::MAIN]);
const ORDER: Program = Program::link(&[vs::entry::MAIN, row_major::entry::MAIN]);
const MATRIX_STRIDE: Program = Program::link(&[vs::entry::MAIN, narrow::entry::MAIN]);
const ARRAY_STRIDE: Program = Program::link(&[taps::vs::entry::MAIN, taps::fs::entry::MAIN]);
const TWICE: Program = Program::link(&[good::entry::MAIN, good::entry::MAIN]);

mod twins {
    use super::*;

    // And of `MOVED`, `COMPONENT`, `WIDER`, `TWICE`, and of `NO_OUTPUT` without the input.
    const GOOD: Program = Program::link(&[vs::entry::MAIN, good::entry::MAIN]);
    const NO_OUTPUT: Program = Program::link(&[with_normal::entry::MAIN, no_output::entry::MAIN]);
    const TWO_KINDS: Program = Program::link(&[vs::entry::MAIN, storage::entry::MAIN]);
    // And of `TWO_OFFSETS`, `ORDER` and `MATRIX_STRIDE`.
    const BYTE_TYPE: Program = Program::link(&[vs::entry::MAIN, including::entry::MAIN]);
    const ARRAY_STRIDE: Program = Program::link(&[taps::vs::entry::MAIN, taps::fs::entry::MAIN]);

    spirv_inlay::shader! { shaders: {
        with_normal: { path: "../shaders/mesh.vert", define: ["NORMAL"] },
        storage: { path: "../shaders/mesh.frag", define: [("FRAME", "layout(binding = 1) readonly buffer Frame { layout(offset = 32) float time; }")] },
        including: { stage: "fragment", src: "#version 450\n#include \"../shaders/mesh.glsl\"\nvoid main() { float used = time + view[0].x; }" },
    } }

    mod taps {
        spirv_inlay::shader! {
            src: "#version 450\n#include \"../shaders/taps.glsl\"\nvoid main() { float first = taps[0]; }",
            shaders: { vs: { stage: "vertex" }, fs: { stage: "fragment" } },
        }
    }
}

fn main() {}
