//! Shaders that do not compile. Code that uses their items adds no error.

mod in_an_include {
    spirv_inlay::shader! { path: "../shaders/broken.comp" }
}

mod inline {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(binding = 0) buffer Data { float value; };
        void main() {
            value = undeclared;
        }
    " }
}

mod several {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        uniform sampler2D unbound;
        uniform float loose;
        void main() {}
    " }
}

mod newer_target {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        #extension GL_KHR_shader_subgroup_basic : require
        void main() { subgroupBarrier(); }
    " }
}

mod warning {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        #extension GL_EXT_unheard_of : enable
        void main() {}
    " }
}

mod quiet {
    spirv_inlay::shader! { warnings: false, stage: "compute", src: "
        #version 450
        #extension GL_EXT_unheard_of : enable
        void main() {}
    " }
}

mod variants {
    spirv_inlay::shader! { path: "../shaders/broken.comp", shaders: { a: {}, b: { define: ["B"] } } }
}

mod one_variant {
    spirv_inlay::shader! {
        stage: "compute",
        src: "#version 450\nshared float taps[RADIUS - 1];\nvoid main() {}",
        shaders: { small: { define: [("RADIUS", "1")] }, large: { define: [("RADIUS", "4")] } },
    }
}

use in_an_include::{Data, bindings::DATA};
use spirv_inlay::prelude::*;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, ShaderLayout)]
#[inlay(matches = in_an_include::Data)]
#[inlay(vertex = in_an_include::entry::MAIN)]
#[repr(C)]
struct Own {
    value: f32,
}

mod sharing {
    spirv_inlay::shader! { path: "../shaders/gain.comp", types: { Gain: crate::in_an_include::Data } }
}

const PROGRAM: Program = Program::link(&[variants::a::entry::MAIN]);

fn main() {
    let data: Data = pack!(in_an_include::Data { value: 1.0 });
    let _ = (data.as_bytes(), DATA.binding(), in_an_include::WORDS);
    let _ = variants::b::Specialization::new();
}

mod twin_of_newer_target {
    spirv_inlay::shader! { vulkan_version: "1.1", stage: "compute", src: "
        #version 450
        #extension GL_KHR_shader_subgroup_basic : require
        void main() { subgroupBarrier(); }
    " }
}
