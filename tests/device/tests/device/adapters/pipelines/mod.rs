//! The same two pipelines on each adapter.

mod on_ash;
#[cfg(feature = "vulkano")]
mod on_vulkano;
#[cfg(feature = "wgpu")]
mod on_wgpu;
mod valid_calls;

use spirv_inlay::{Program, Target, pack};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

// It has a gap between its sets, and dynamic buffers whose bindings descend. For Vulkan 1.2,
// glslang lists `spare` and `other` although nothing uses them, and no set supplies them.
mod sum {
    spirv_inlay::shader! { stage: "compute", vulkan_version: "1.2", src: "
        #version 450
        layout(local_size_x_id = 0) in;
        layout(set = 0, binding = 7) uniform Hundreds { uvec4 value; } hundreds;
        layout(set = 0, binding = 2) uniform Tens { uvec4 value; } tens;
        layout(set = 0, binding = 4) uniform texture2D spare;
        layout(set = 2, binding = 0) buffer Sums { uint items[]; } sums;
        layout(set = 3, binding = 0) uniform Other { vec4 value; } other;
        layout(push_constant) uniform Push { uint count; };
        void main() {
            uint index = gl_GlobalInvocationID.x;
            if (index < count) sums.items[index] = 100 * hundreds.value.x + 10 * tens.value.x + index;
        }
    " }
}

const SUM: Program = Program::link(&[sum::entry::MAIN]);
const BY_FOURS: sum::Specialization = sum::Specialization::new().with_local_size_x(4);
const SIX: sum::Push = sum::Push { count: 6 };
/// With the third of the hundreds 1, 2, 3 and the second of the tens 4, 5, 6.
const SUMS: [u32; 8] = [350, 351, 352, 353, 354, 355, 0, 0];

// The fragment stage's push constant lies in the padding of the vertex stage's block.
mod paint {
    spirv_inlay::shader! { shaders: {
        vs: { stage: "vertex", src: "
            #version 450
            layout(push_constant) uniform Corner { float depth; layout(offset = 16) vec4 tint; };
            layout(location = 0) out vec4 shade;
            void main() {
                shade = tint;
                gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, depth, 1);
            }
        " },
        fs: { stage: "fragment", src: "
            #version 450
            layout(push_constant) uniform Label { layout(offset = 8) uint label; };
            layout(location = 0) in vec4 shade;
            layout(location = 0) out vec4 color;
            layout(location = 1) out uint id;
            void main() { color = shade; id = label; }
        " },
    } }
}

const PAINTING: spirv_inlay::Pipeline<(), (paint::Label, paint::Corner)> =
    spirv_inlay::Pipeline::graphics(
        Program::link(&[paint::vs::entry::MAIN, paint::fs::entry::MAIN]),
        &[],
        &[Target::FLOAT, Target::UINT],
    );

fn paint_pushes() -> (paint::Label, paint::Corner) {
    (
        pack!(paint::Label { label: 0x0403_0201 }),
        pack!(paint::Corner {
            depth: 0.5,
            tint: [1.0, 0.0, 1.0, 1.0]
        }),
    )
}

/// A pixel of each target.
const PAINTED: [[u8; 4]; 2] = [[255, 0, 255, 255], [1, 2, 3, 4]];

struct Counting;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

// SAFETY: it is the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller makes the same promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller makes the same promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub(super) fn allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn allocations_are_counted() {
    assert_eq!(allocations(|| drop(std::hint::black_box(Box::new(1)))), 1);
}
