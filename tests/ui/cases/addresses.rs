//! Device addresses whose targets disagree, and a stride that the module does not show.
#![deny(unused)]
#![allow(dead_code)]

use spirv_inlay::DeviceAddress;

mod cs {
    spirv_inlay::shader! { stage: "compute", vulkan_version: "1.2", src: "
        #version 460
        #extension GL_EXT_buffer_reference2 : require
        struct Body { vec3 position; float mass; };
        layout(buffer_reference) buffer Bodies { Body items[]; };
        layout(buffer_reference) buffer Dot { float x; float y; };
        layout(buffer_reference) buffer PaddedDot { float x; float y; vec2 padding; };
        layout(push_constant) uniform Push { Bodies bodies; Dot dots; PaddedDot padded; };
        void main() { dots[2].y = padded[2].y; }
    " }
}

const WRONG: DeviceAddress<cs::Bodies> = DeviceAddress::<cs::Dot>::NULL.convert();

// The twins of both choices. Those of the warning are `PaddedDot` and `Bodies`.
const CAST: DeviceAddress<cs::Bodies> = DeviceAddress::<cs::Dot>::NULL.cast();
const GOOD: DeviceAddress<cs::Bodies> = DeviceAddress::<cs::Body>::NULL.convert();

fn main() {}
