//! Buffers as vulkano-shaders had them: an element in vulkano's `Padded`, and a bare header.

use spirv_inlay::{ShaderSet, vulkano_0_35::write_elements};
use vulkano::{buffer::Subbuffer, descriptor_set::WriteDescriptorSet, padded::Padded};

mod cs {
    spirv_inlay::shader! { ty: "compute", src: "
        #version 450
        struct Dot { vec3 at; };
        layout(binding = 0) buffer Dots { Dot dots[]; };
        layout(set = 1, binding = 0) buffer Queue { uint total; uint slots[]; } queue;
        void main() { queue.slots[0] = dots.length(); }
    " }
}

fn right(dots: Subbuffer<[cs::Dot]>) -> WriteDescriptorSet {
    write_elements(cs::bindings::DOTS, dots)
}

fn wrong(dots: Subbuffer<[Padded<cs::Dot, 4>]>) -> WriteDescriptorSet {
    write_elements(cs::bindings::DOTS, dots)
}

#[derive(ShaderSet)]
#[inlay(matches = cs::entry::MAIN)]
struct Bare {
    queue: Subbuffer<cs::Queue>,
}

// The twin of `Bare`.
#[derive(ShaderSet)]
#[inlay(matches = cs::entry::MAIN)]
struct Whole {
    queue: spirv_inlay::vulkano_0_35::HeaderBuffer<cs::Queue, u32>,
}

fn main() {}
