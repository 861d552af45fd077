// Uniforms of 4 and of 24 bytes.
struct Tint { a: vec2f, b: vec2f, c: vec2f }
@group(0) @binding(0) var<uniform> green: f32;
@group(0) @binding(1) var<uniform> tint: Tint;
@group(0) @binding(2) var map: texture_2d<f32>;
@group(0) @binding(3) var nearest: sampler;

fn blue(whole: Tint) -> f32 {
    let green = &tint;
    return whole.c.y + (*green).a.x;
}

fn color(x: f32) -> vec4f {
    return vec4(textureSample(map, nearest, vec2(x / 2, 0.5)).r, green, blue(tint), 1);
}

@vertex
fn place(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4(f32(index & 1) * 4 - 1, f32(index >> 1) * 4 - 1, 0, 1);
}

@fragment
fn main(@builtin(position) at: vec4f) -> @location(0) vec4f { return color(at.x); }
