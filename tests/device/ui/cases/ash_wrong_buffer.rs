//! A buffer of one block, at the binding of another.

use ash::vk;
use spirv_inlay::ash_0_38::{BufferRange, Layout};

mod cs {
    spirv_inlay::shader! { path: "../shaders/total.comp" }
}

fn right(layout: &Layout, sets: &[vk::DescriptorSet], sim: &BufferRange<cs::Sim>) {
    layout.write_buffer(sets, cs::bindings::SIM, sim).unwrap();
}

fn wrong(layout: &Layout, sets: &[vk::DescriptorSet], sim: &BufferRange<cs::Sim>) {
    layout.write_buffer(sets, cs::bindings::TOTAL, sim).unwrap();
}

fn main() {}
