//! `pack WAY COUNT` fills a uniform block and copies it to a buffer, many times. It prints how
//! often that and the first use of the shader allocated.

use std::alloc::{GlobalAlloc, Layout, System};
use std::error::Error;
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use glam::{Mat3, Mat4, Vec3};
use spirv_inlay::prelude::*;

mod step {
    spirv_inlay::shader! { path: "shaders/step.comp" }
}

// What rustc can evaluate leaves nothing to parse at start-up.
static INTERFACE: (&[u32], spirv_inlay::EntryPoint) = (step::WORDS, step::entry::MAIN);

#[repr(align(64))]
struct Buffer([u8; size_of::<ByHand>()]);

struct State {
    world: Mat4,
    spin: Mat3,
    gravity: Vec3,
    damping: f32,
    weights: [f32; 4],
    enabled: bool,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct ByHand {
    world: [[f32; 4]; 4],
    spin: [[f32; 4]; 3],
    gravity: [f32; 3],
    damping: f32,
    weights: [[f32; 4]; 4],
    enabled: u32,
    padding: [u32; 3],
}

// SAFETY: it is `repr(C)`, and all its scalars are 4-byte numbers, so it has no padding.
unsafe impl bytemuck::NoUninit for ByHand {}

#[inline(never)]
fn by_hand(state: &State, buffer: &mut Buffer) {
    let block = ByHand {
        world: state.world.to_cols_array_2d(),
        spin: state
            .spin
            .to_cols_array_2d()
            .map(|[x, y, z]| [x, y, z, 0.0]),
        gravity: state.gravity.into(),
        damping: state.damping,
        weights: state.weights.map(|weight| [weight, 0.0, 0.0, 0.0]),
        enabled: state.enabled.into(),
        padding: [0; 3],
    };
    buffer.0.copy_from_slice(bytemuck::bytes_of(&block));
}

#[inline(never)]
fn inlay(state: &State, buffer: &mut Buffer) {
    let block = pack!(step::Sim {
        world: state.world,
        spin: state.spin,
        gravity: state.gravity,
        damping: state.damping,
        weights: state.weights,
        enabled: state.enabled,
    });
    buffer.0.copy_from_slice(block.as_bytes());
}

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the caller's promise is the one that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above, and `System` made the pointer.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (fill, count): (fn(&State, &mut Buffer), usize) = match &arguments[..] {
        [way, count] if way == "inlay" => (inlay, count.parse()?),
        [way, count] if way == "by-hand" => (by_hand, count.parse()?),
        _ => return Err("usage: pack inlay|by-hand COUNT".into()),
    };
    let state = State {
        world: Mat4::from_cols_array(&std::array::from_fn(|index| index as f32)),
        spin: Mat3::from_rotation_y(0.3),
        gravity: Vec3::NEG_Y,
        damping: 0.9,
        weights: [0.1, 0.2, 0.3, 0.4],
        enabled: true,
    };
    let [mut buffer, mut expected] = [1, 2].map(|byte| Buffer([byte; _]));

    let before = ALLOCATIONS.load(Relaxed);
    let (words, entry) = black_box(&INTERFACE);
    black_box((words.len(), entry.bindings().count()));
    for _ in 0..count {
        fill(black_box(&state), black_box(&mut buffer));
    }
    let allocations = ALLOCATIONS.load(Relaxed) - before;

    by_hand(&state, &mut expected);
    if buffer.0 != expected.0 {
        return Err("the two ways give different bytes".into());
    }
    println!("{allocations}");
    Ok(())
}
