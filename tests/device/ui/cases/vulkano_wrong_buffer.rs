//! A buffer of one block, at the binding of another.

use spirv_inlay::vulkano_0_35::write;
use vulkano::{buffer::Subbuffer, descriptor_set::WriteDescriptorSet};

mod cs {
    spirv_inlay::shader! { path: "../shaders/total.comp" }
}

fn right(sim: Subbuffer<cs::Sim>) -> WriteDescriptorSet {
    write(cs::bindings::SIM, sim)
}

fn wrong(sim: Subbuffer<cs::Sim>) -> WriteDescriptorSet {
    write(cs::bindings::TOTAL, sim)
}

// The twins of the notes: a struct of your own, one invocation, and `types:`.
#[derive(spirv_inlay::ShaderLayout)]
#[inlay(matches = cs::Total)]
#[repr(C)]
struct Own {
    sum: f32,
}

mod both {
    spirv_inlay::shader! { path: "../shaders/total.comp", shaders: { a: {}, b: {} } }
}

mod typed {
    spirv_inlay::shader! { path: "../shaders/total.comp", types: { Total: crate::cs::Total } }
}

fn twins(own: Subbuffer<Own>, grouped: Subbuffer<both::a::Total>, total: Subbuffer<cs::Total>) {
    write(cs::bindings::TOTAL, own);
    write(both::b::bindings::TOTAL, grouped);
    write(typed::bindings::TOTAL, total);
}

fn main() {}
