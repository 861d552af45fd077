//! No safe code gets a `Pod` with hidden padding or invalid values.

use bytemuck::{Pod, Zeroable};
use spirv_inlay::prelude::*;

mod good {
    spirv_inlay::shader! { path: "../shaders/gain.comp", math: "glam" }
}

// Not every value of its bytes is valid, so it is not `Pod`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct NonZero(core::num::NonZeroU32);

impl ShaderLayout for NonZero {
    const LAYOUT: spirv_inlay::__private::TypeLayout = <good::Gain as ShaderLayout>::LAYOUT;
}

mod invalid_values {
    spirv_inlay::shader! { path: "../shaders/gain.comp", types: { Gain: crate::NonZero } }
}

// It claims four bytes and has one, so rustc would pad `Mixer` behind it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct OneByte(u8);

impl ShaderLayout for OneByte {
    const LAYOUT: spirv_inlay::__private::TypeLayout = <good::Gain as ShaderLayout>::LAYOUT;
    const IS_FAULTY: bool = true;
}

mod hidden_padding {
    spirv_inlay::shader! { path: "../shaders/gain.comp", types: { Gain: crate::OneByte } }
}

#[derive(ShaderLayout)]
#[repr(C)]
pub struct Flag {
    level: u32,
    _set: [bool; 0],
}

mod not_even_copy {
    spirv_inlay::shader! { path: "../shaders/gain.comp", types: { Gain: crate::Flag } }
}

// It matches, with padding that rustc adds. So it is not `Pod`, and has no bytes to give.
#[derive(Clone, Copy, ShaderLayout)]
#[inlay(matches = good::Mixer)]
#[repr(C)]
struct Holey {
    gain: good::Gain,
    after: f32,
    axis: glam::Vec3A,
}

fn bytes(holey: &Holey) -> &[u8] {
    AsBytes::as_bytes(holey)
}

// A hand-written `Accepts` moves only `Pod` values.
impl spirv_inlay::Accepts<NonZero> for good::Gain {}

fn packed(value: NonZero) -> good::Mixer {
    pack!(good::Mixer { gain: value, ..good::Mixer::ZERO })
}

// What gaps rest on cannot be claimed without `unsafe`.
impl spirv_inlay::Element for NonZero {
    type Slot = [u8; 1];
}

// `derives:` takes derives alone, and they cannot change a struct.
mod attribute {
    spirv_inlay::shader! { path: "../shaders/gain.comp", derives: [global_allocator] }
}

fn main() {}

// The twin of `OneByte`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FourBytes(u8, [u8; 3]);

impl ShaderLayout for FourBytes {
    const LAYOUT: spirv_inlay::__private::TypeLayout = <good::Gain as ShaderLayout>::LAYOUT;
}

mod declared_padding {
    spirv_inlay::shader! { path: "../shaders/gain.comp", types: { Gain: crate::FourBytes } }
}
