//! Invents WGSL shaders. Their blocks have no padding, which wgsl_to_wgpu's `Pod` derives need.

use crate::random::Random;
use crate::shaders::{GAIN, Shader};

const SEED: u64 = 2026;

/// A member's type, and how `@` is read as a `vec4f`.
const MEMBERS: [(&str, &str); 4] = [
    ("vec4f", "@"),
    ("mat4x4f", "@ * value"),
    ("vec4u", "vec4f(@)"),
    ("array<vec4f, 4>", "@[2]"),
];

const DRAW: &str = "
struct Camera { view: mat4x4f, projection: mat4x4f, eye: vec4f }
struct Vertex { @location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f }
struct Varyings { @builtin(position) clip: vec4f, @location(0) normal: vec3f, @location(1) uv: vec2f }
@group(0) @binding(1) var<uniform> camera: Camera;
@group(1) @binding(0) var albedo: texture_2d<f32>;
@group(1) @binding(1) var linear: sampler;

@vertex fn vs_main(vertex: Vertex) -> Varyings {
    return Varyings(camera.projection * camera.view * vec4(vertex.position, 1), vertex.normal, vertex.uv);
}

@fragment fn fs_main(in: Varyings) -> @location(0) vec4f {
    return shade(textureSample(albedo, linear, in.uv)) * max(dot(in.normal, camera.eye.xyz), 0);
}
";

const COMPUTE: &str = "
struct Item { position: vec4f, velocity: vec4f }
@group(0) @binding(1) var<storage, read_write> items: array<Item>;

@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&items) {
        items[id.x].position += shade(items[id.x].velocity);
    }
}
";

pub fn set(count: usize) -> Vec<Shader> {
    let mut random = Random::new(SEED);
    (0..count).map(|index| shader(index, &mut random)).collect()
}

fn shader(index: usize, random: &mut Random) -> Shader {
    let (mut members, mut steps) = (String::new(), String::new());
    for member in 0..random.between(2, 8) {
        let (ty, read) = random.pick(&MEMBERS);
        members += &format!("    member_{member}: {ty},\n");
        let read = read.replace('@', &format!("params.member_{member}"));
        steps += &format!(
            "    value = mix(value, normalize({read}), smoothstep(0.0, GAIN, length(value)));\n"
        );
    }
    let is_compute = random.percent(35);
    let source = format!(
        "const {GAIN};\nstruct Params{index} {{\n{members}}}\n\
         @group(0) @binding(0) var<uniform> params: Params{index};\n\n\
         fn shade(start: vec4f) -> vec4f {{\n    var value = start;\n{steps}    return value;\n}}\n{}",
        if is_compute { COMPUTE } else { DRAW }
    );
    Shader {
        name: format!("pass{index}"),
        file: format!("pass{index}.wgsl"),
        stage: if is_compute { "compute" } else { "fragment" },
        source,
    }
}
