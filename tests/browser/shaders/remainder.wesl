import super::data::values;

@compute @workgroup_size(1)
fn main(@builtin(global_invocation_id) id: vec3u) { values[id.x] %= constants::BASE; }
