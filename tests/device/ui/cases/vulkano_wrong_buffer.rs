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

fn main() {}
