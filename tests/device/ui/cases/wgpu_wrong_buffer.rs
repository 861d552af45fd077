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

fn main() {}
