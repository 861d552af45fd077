@group(0) @binding(0) var<storage, read_write> values: array<i32>;
override base: i32;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) { values[id.x] %= base; }
