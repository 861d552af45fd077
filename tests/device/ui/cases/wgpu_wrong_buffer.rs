//! A buffer of one block, at the binding of another.

use spirv_inlay::wgpu_31::{BlockBuffer, bind};

mod cs {
    spirv_inlay::shader! { path: "../shaders/total.comp" }
}

fn right(sim: &BlockBuffer<cs::Sim>) -> wgpu::BindGroupEntry<'_> {
    bind(cs::bindings::SIM, sim)
}

fn wrong(sim: &BlockBuffer<cs::Sim>) -> wgpu::BindGroupEntry<'_> {
    bind(cs::bindings::TOTAL, sim)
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

fn twins(own: &BlockBuffer<Own>, grouped: &BlockBuffer<both::a::Total>, total: &BlockBuffer<cs::Total>) {
    bind(cs::bindings::TOTAL, own);
    bind(both::b::bindings::TOTAL, grouped);
    bind(typed::bindings::TOTAL, total);
}

fn main() {}
