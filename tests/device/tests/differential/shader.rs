//! Cases, put into one shader and compiled.

use crate::template::Case;
use crate::textures::DECLARATIONS;
use spirv_inlay::__private::{EntryInfo, ModuleInfo};
use spirv_inlay::{EntryPoint, Stage};
use spirv_inlay_compile::{self as compile, Environment, Optimize, Request, Source, VulkanVersion};
use spirv_inlay_reflect::binary::Module;
use spirv_inlay_reflect::binary::spirv::{GlslStd450Op, Op};

/// Invocations, each with inputs of its own.
pub const LANES: usize = 128;
/// The most scalars that one case puts.
const SLOTS: usize = 40;
/// The words of the output buffer that come before the results.
const SCRATCH: usize = 5 * LANES;

#[derive(Clone, Copy, Debug)]
pub struct Build {
    pub stage: Stage,
    pub is_optimized: bool,
    /// For SPIR-V 1.6, in which glslang chooses other instructions.
    pub is_recent: bool,
    /// The name of an instruction, and of the one to put in its place.
    pub swap: Option<(&'static str, &'static str)>,
}

impl Build {
    pub fn of(stage: Stage) -> Self {
        Self {
            stage,
            is_optimized: false,
            is_recent: false,
            swap: None,
        }
    }
}

pub struct Shader {
    pub entry: EntryPoint<'static>,
    pub inputs: Vec<u32>,
    pub output_words: usize,
}

const EXTENSIONS: [&str; 9] = [
    "ARB_gpu_shader_int64",
    "EXT_demote_to_helper_invocation",
    "EXT_shader_explicit_arithmetic_types",
    "KHR_shader_subgroup_arithmetic",
    "KHR_shader_subgroup_ballot",
    "KHR_shader_subgroup_clustered",
    "KHR_shader_subgroup_quad",
    "KHR_shader_subgroup_shuffle",
    "KHR_shader_subgroup_vote",
];

fn source(cases: &[Case], stage: Stage) -> String {
    let mut text = "#version 460\n".to_owned();
    for extension in EXTENSIONS {
        text += &format!("#extension GL_{extension} : enable\n");
    }
    text += DECLARATIONS;
    text += &format!(
        "layout(binding = 0) readonly buffer Inputs {{ uint inputs[]; }};
        layout(binding = 1) buffer Outputs {{ ivec4 bounds[{LANES}]; uint own[{LANES}]; uvec2 results[]; }};
        uint lane, first_input, next;
        #define IN(row) inputs[(first_input + row) * {LANES} + lane]
        struct Pair {{ int n; vec3 v; }};
        int exchange(inout int a, out int b) {{ b = a; a = a * 3 + 1; return b - 1; }}
        void put(float a) {{ results[next++] = uvec2(1, floatBitsToUint(a)); }}
        void put(uint a) {{ results[next++] = uvec2(2, a); }}
        void put(int a) {{ put(uint(a)); }}
        void put(bool a) {{ put(uint(a)); }}\n"
    );
    for len in 2..=4 {
        let vectors = ["", "i", "u", "b"].map(|kind| format!("{kind}vec{len}"));
        let parts = String::from_iter((0..len).map(|index| format!("put(a[{index}]); ")));
        text.extend(vectors.map(|ty| format!("void put({ty} a) {{ {parts}}}\n")));
    }
    for (columns, rows) in (0..9).map(|size| (2 + size / 3, 2 + size % 3)) {
        let parts = String::from_iter((0..columns).map(|index| format!("put(a[{index}]); ")));
        text += &format!("void put(mat{columns}x{rows} a) {{ {parts}}}\n");
    }
    let (declarations, mut main) = match stage {
        Stage::Compute => (
            format!(
                "layout(local_size_x = {LANES}) in; shared uint table[{LANES}]; shared int cells[{LANES}]; shared uvec2 pair;"
            ),
            "lane = gl_LocalInvocationIndex;".to_owned(),
        ),
        _ => (
            "layout(location = 0) in vec2 smooth_; layout(location = 1) flat in int flat_; layout(location = 0) out vec4 color;".to_owned(),
            "lane = uint(gl_FragCoord.x) + 64 * uint(gl_FragCoord.y); color = vec4(1);".to_owned(),
        ),
    };
    text += &declarations;
    let mut first_input = 0;
    for (index, case) in cases.iter().enumerate() {
        let (globals, code) = case.code.split_once("|||").unwrap_or(("", &case.code));
        text += &format!("{globals}\nvoid case{index}() {{ {code} }}\n");
        main += &format!(
            "first_input = {first_input}; next = ({index} * {LANES} + lane) * {SLOTS}; case{index}();\n"
        );
        first_input += case.inputs.len();
    }
    text + &format!("void main() {{ {main} }}")
}

impl Shader {
    /// `None` as for [`entry`].
    pub fn new(cases: &[Case], build: Build) -> Option<Self> {
        let rows = cases.iter().flat_map(|case| &case.inputs);
        Some(Self {
            entry: entry(&source(cases, build.stage), build)?,
            inputs: rows.flatten().copied().chain([0]).collect(),
            output_words: SCRATCH + cases.len() * LANES * SLOTS * 2,
        })
    }
}

/// As `shader!` would give it, but without bindings: the rig has its own layouts. `None` if the
/// optimizer crashes, as Debian 12's does on some control flow.
pub fn entry(text: &str, build: Build) -> Option<EntryPoint<'static>> {
    let mut request = Request::new(Source::Inline {
        text: text.to_owned(),
        lines: Vec::new(),
    });
    request.stage = Some(match build.stage {
        Stage::Compute => compile::Stage::Compute,
        Stage::Vertex => compile::Stage::Vertex,
        _ => compile::Stage::Fragment,
    });
    request.optimize = build.is_optimized.then_some(Optimize::Performance);
    request.vulkan_version = Some(match build.is_recent {
        true => VulkanVersion::V1_3,
        false => VulkanVersion::V1_1,
    });
    let variable = |name: &str| std::env::var_os(name).filter(|_| name == "PATH");
    let environment = Environment::read(&variable, std::env::temp_dir(), []);
    let mut words = match compile::compile(&request, &environment).result {
        Ok(compiled) => compiled.words,
        Err(errors) if build.is_optimized && errors[0].to_string().contains("glslc crashed") => {
            return None;
        }
        Err(errors) => panic!("{}", errors[0]),
    };
    if let Some((from, to)) = build.swap {
        swap(&mut words, from, to);
    }
    let module = Box::leak(Box::new(ModuleInfo {
        source: "case.glsl",
        words: words.leak(),
        ..ModuleInfo::EMPTY
    }));
    Some(EntryPoint::new(Box::leak(Box::new(EntryInfo {
        module,
        stage: build.stage,
        ..EntryInfo::EMPTY
    }))))
}

fn swap(words: &mut [u32], from: &str, to: &str) {
    let opcode = |name: &str| {
        (0..400).find(|&it| Op::from_u32(it).is_some_and(|op| format!("{op:?}") == name))
    };
    let function = |name: &str| {
        (0..100).find(|&it| GlslStd450Op::from_u32(it).is_some_and(|op| format!("{op:?}") == name))
    };
    let starts =
        Vec::from_iter((Module::parse(words).unwrap().instructions()).map(|it| it.word_offset()));
    let (opcodes, functions) = ([from, to].map(opcode), [from, to].map(function));
    for at in starts {
        let own = words[at] & 0xFFFF;
        match (opcodes, functions) {
            ([Some(from), Some(to)], _) if own == from => words[at] ^= from ^ to,
            (_, [Some(from), Some(to)]) if own == Op::ExtInst as u32 && words[at + 4] == from => {
                words[at + 4] = to
            }
            _ => {}
        }
    }
}

/// The first result in which two runs differ. Floats may differ as much as Vulkan lets `asin`.
pub fn difference(expected: &[u32], got: &[u32]) -> Option<String> {
    let [expected, got] = [expected, got].map(|words| words[SCRATCH..].as_chunks::<2>().0);
    assert!(expected.iter().any(|[kind, _]| *kind != 0), "nothing ran");
    (expected.iter().zip(got).enumerate()).find_map(|(at, (&[kind, a], &[other, b]))| {
        let [x, y] = [a, b].map(f32::from_bits);
        let is_close = (x.is_nan() && y.is_nan())
            || (x.is_finite() && (x - y).abs() <= 1e-3 * x.abs().max(1.0));
        let place = || format!("result {} of lane {}", at % SLOTS, at / SLOTS % LANES);
        match kind {
            _ if kind == other && (a == b || (kind == 1 && is_close)) => None,
            1 => Some(format!("{} is {y}, and {x} on the driver", place())),
            _ => Some(format!("{} is {b:#x}, and {a:#x} on the driver", place())),
        }
    })
}
