override width = 2u;
@id(0) override depth: i32 = -3;
override area = width * u32(abs_depth);
override abs_depth = max(depth, -depth);
override gain = 0.5;
override half_gain = gain / 2;
override flipped = false;
override seed: u32;
override slots = 4;

struct Seen { width: u32, depth: i32, area: u32, gain: f32, flipped: u32, extra: u32, invocations: atomic<u32> }

@group(0) @binding(0) var<storage, read_write> seen: Seen;
var<workgroup> scratch: array<u32, slots>;

fn report() {
    var doubled = width * 2;
    seen.width = doubled / 2;
    seen.depth = (depth);
    seen.area = area;
    seen.gain = gain;
    seen.flipped = u32(flipped);
    atomicAdd(&seen.invocations, 1);
}

@compute @workgroup_size(width, area)
fn plain() { report(); }

@compute @workgroup_size(width + 1)
fn seeded() { report(); seen.extra = seed; }

@compute @workgroup_size(1)
fn sized() {
    report();
    scratch[slots - 1] = 7;
    seen.extra = scratch[slots - 1] + 100 * u32(slots);
}

@compute @workgroup_size(1)
fn halved() { report(); seen.gain = half_gain; }
