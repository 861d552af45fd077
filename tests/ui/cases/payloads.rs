//! Ray payloads that no stage sends.

use spirv_inlay::{Pipeline, Program};

spirv_inlay::shader! {
    src: "
        #version 460
        #extension GL_EXT_ray_tracing : require
        layout(location = 0) CLASS struct { MEMBERS; } bounce;
        void main() { bounce.near = 1; }
    ",
    shaders: {
        raygen: { stage: "raygen", define: [("CLASS", "rayPayloadEXT"), ("MEMBERS", "float near; float far")] },
        good: { stage: "miss", define: [("CLASS", "rayPayloadInEXT"), ("MEMBERS", "float near; float far")] },
        longer: { stage: "closesthit", define: [("CLASS", "rayPayloadInEXT"), ("MEMBERS", "uint depth; float near; float far")] },
        swapped: { stage: "miss", define: [("CLASS", "rayPayloadInEXT"), ("MEMBERS", "float far; float near")] },
    },
}

const LONGER: Pipeline = Pipeline::ray_tracing(Program::link(&[raygen::entry::MAIN, longer::entry::MAIN]));
const SWAPPED: Pipeline = Pipeline::ray_tracing(Program::link(&[raygen::entry::MAIN, swapped::entry::MAIN]));

// Payloads that are spelled alike fit.
const GOOD: Pipeline = Pipeline::ray_tracing(Program::link(&[raygen::entry::MAIN, good::entry::MAIN]));

// The twin that follows the help.
mod included {
    spirv_inlay::shader! {
        src: r#"
            #version 460
            #extension GL_EXT_ray_tracing : require
            #include "../shaders/bounce.glsl"
            layout(location = 0) CLASS Bounce bounce;
            void main() { bounce.near = 1; }
        "#,
        shaders: {
            raygen: { stage: "raygen", define: [("CLASS", "rayPayloadEXT")] },
            miss: { stage: "miss", define: [("CLASS", "rayPayloadInEXT")] },
        },
    }
}
const INCLUDED: Pipeline = Pipeline::ray_tracing(Program::link(&[included::raygen::entry::MAIN, included::miss::entry::MAIN]));

fn main() {}
