// naga 31 made camera.spv of this, with `WriterFlags::DEBUG`.
struct Camera { view: mat4x4<f32>, turns: array<mat2x2<f32>, 2>, skew: mat3x2<f32>, exposure: f32 }
struct Spark { position: vec3<f32>, heat: f32 }
struct Sparks { count: atomic<u32>, items: array<Spark> }

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<uniform> tint: vec4<f32>;
@group(0) @binding(2) var<storage, read_write> sparks: Sparks;
@group(0) @binding(3) var<storage, read> weights: array<f32>;

@compute @workgroup_size(64)
fn cool_down(@builtin(global_invocation_id) id: vec3<u32>) {
    let turned = camera.turns[1] * (camera.skew * tint.xyz);
    sparks.items[id.x].heat *= weights[id.x] * camera.exposure * turned.x;
}
