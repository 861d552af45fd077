enable f16;

const MAX_LIGHTS = 4;
const FLAG_LIT = 1u << 0;
const FLAG_ALL = 0xFFFFFFFF;
const UP = vec3(0, 1.5, 0);
const TURN = mat2x3f(1, 2, 3, 4, 5, 6);
const TAPS = array(0.25, 0.5);
const SMALL = 1.5h;
const IS_ON = MAX_LIGHTS > 2;
alias FLAG_TYPE = u32;
override FLAG_LATE = 2u;
override bias: f32;
override steps = FLAG_LATE * 2;

/* Nested /* comments */ are WGSL's own. */
struct Light { color: vec3f, @size(20) range: f32 }
struct Camera_default { view: mat4x4f, skew: mat2x2f, @align(64) exposure: f16, @align(16) lights: array<Light, MAX_LIGHTS> }
struct Counters { total: atomic<u32>, slots: array<vec3u> }
struct Unused { @align(32) weight: f32 }
struct Vertex { @location(0) position: vec3f, @location(1) uv: vec2f }
struct Varyings { @builtin(position) clip: vec4f, @location(0) uv: vec2f }

@group(0) @binding(0) var<uniform> camera: Camera_default;
@group(0) @binding(1) var<uniform> pair: array<Light, 2>;
@group(1) @binding(0) var<storage, read_write> counters: Counters;
@group(1) @binding(1) var<uniform> turn: mat3x3f;
@group(2) @binding(0) var shadows: sampler_comparison;

@vertex fn vsMain(vertex: Vertex) -> Varyings {
    return Varyings(camera.view * vec4(vertex.position, 1), vertex.uv);
}

@fragment fn fs_main(in: Varyings) -> @location(0) vec4f {
    return vec4(in.uv, camera.lights[0].range + bias, 1);
}

@compute @workgroup_size(steps, 2) fn count() { atomicAdd(&counters.total, 1); }
