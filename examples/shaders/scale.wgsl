struct Settings { factor: f32, offset: vec2f }

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read_write> points: array<vec2f>;

@compute @workgroup_size(64)
fn scale(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&points) {
        points[id.x] = points[id.x] * settings.factor + settings.offset;
    }
}
