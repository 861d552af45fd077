//! Invents compute shaders of five bindings in two sets, and the Rust that the guide teaches for them.
//!
//! Their blocks have no padding, which wgsl_to_wgpu's `Pod` derives need.

use crate::random::Random;
use crate::shaders::{GAIN, Shader};

const SEED: u64 = 2026;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Wgsl,
    Glsl,
}

/// A member's type in WGSL and in GLSL, and how `@` is read as a vector of four floats.
const MEMBERS: [(&str, &str, &str); 3] = [
    ("vec4f", "vec4", "@"),
    ("mat4x4f", "mat4", "@ * value"),
    ("array<vec4f, 4>", "vec4[4]", "@[2]"),
];

pub fn set(language: Language, count: usize) -> Vec<Shader> {
    let mut random = Random::new(SEED);
    Vec::from_iter((0..count).map(|index| shader(language, index, &mut random)))
}

fn shader(language: Language, index: usize, random: &mut Random) -> Shader {
    let (mut members, mut steps) = (String::new(), String::new());
    for member in 0..random.between(2, 8) {
        let (wgsl, glsl, read) = random.pick(&MEMBERS);
        members += &match language {
            Language::Wgsl => format!("    member_{member}: {wgsl},\n"),
            Language::Glsl => format!("    {glsl} member_{member};\n"),
        };
        let read = read.replace('@', &format!("params.member_{member}"));
        steps += &format!("    value += normalize({read}) * GAIN;\n");
    }
    let (extension, source) = match language {
        Language::Wgsl => (
            "wgsl",
            format!(
                "const {GAIN};
struct Clock {{ times: vec4f }}
struct Params {{\n{members}}}
struct Item {{ position: vec4f, velocity: vec4f }}
@group(0) @binding(0) var<uniform> clock: Clock;
@group(0) @binding(1) var field: texture_2d<f32>;
@group(1) @binding(0) var<uniform> params: Params;
@group(1) @binding(1) var<storage> before: array<Item>;
@group(1) @binding(2) var<storage, read_write> after: array<Item>;

@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {{
    var value = before[id.x].velocity + textureLoad(field, id.xy, 0);
{steps}    after[id.x].position = before[id.x].position + value * clock.times;
}}\n"
            ),
        ),
        Language::Glsl => (
            "comp",
            format!(
                "#version 450
const float {GAIN};
struct Item {{ vec4 position; vec4 velocity; }};
layout(local_size_x = 64) in;
layout(set = 0, binding = 0) uniform Clock {{ vec4 times; }} clock;
layout(set = 0, binding = 1) uniform sampler2D field;
layout(set = 1, binding = 0) uniform Params {{\n{members}}} params;
layout(set = 1, binding = 1) readonly buffer Before {{ Item items[]; }} before;
layout(set = 1, binding = 2) buffer After {{ Item items[]; }} after;

void main() {{
    uint id = gl_GlobalInvocationID.x;
    vec4 value = before.items[id].velocity + texelFetch(field, ivec2(id), 0);
{steps}    after.items[id].position = before.items[id].position + value * clock.times;
}}\n"
            ),
        ),
    };
    Shader {
        name: format!("job{index}"),
        file: format!("job{index}.{extension}"),
        stage: "compute",
        source,
    }
}

/// Two sets and a pipeline for each shader: on wgpu for WGSL, and on ash for GLSL.
pub fn sets_and_pipelines(language: Language, set: &[Shader]) -> String {
    let (imports, buffer, image) = match language {
        Language::Wgsl => ("wgpu_30::BlockBuffer", "BlockBuffer", "wgpu::TextureView"),
        Language::Glsl => ("ash_0_38::*", "BufferRange", "CombinedImageSampler"),
    };
    let each = set.iter().enumerate().map(|(n, Shader { name, .. })| {
        format!(
            "
#[derive(ShaderSet)]
#[inlay(matches = {name}::entry::MAIN)]
pub struct World{n} {{ pub clock: {buffer}<{name}::Clock>, pub field: {image} }}

#[derive(ShaderSet)]
#[inlay(matches = {name}::entry::MAIN)]
pub struct Job{n} {{
    pub params: {buffer}<{name}::Params>,
    pub before: {buffer}<{name}::Before>,
    pub after: {buffer}<{name}::After>,
}}

pub const STEP{n}: Pipeline<(World{n}, Job{n})> = Pipeline::compute(Program::link(&[{name}::entry::MAIN]));
"
        )
    });
    format!(
        "use crate::shaders::*;\nuse spirv_inlay::{{Pipeline, Program, ShaderSet, {imports}}};\n{}",
        String::from_iter(each)
    )
}
