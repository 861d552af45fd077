//! Every compiler and language through the macro, and what must not depend on the compiler.

use std::collections::BTreeMap;

use crate::user::{USES_VALUE, User, dependency, files_below, target_dir};

const SHADER: &str = "#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const bool USE_WIND = true;
layout(constant_id = 2) const float IDLE = 1.0;
struct Particle { vec3 position; float life; mat2 spin; };
layout(binding = 0) uniform Sim { mat3 world; vec3 wind; float weights[3]; bool enabled; } sim;
layout(binding = 1) buffer Particles { uint count; Particle items[]; };
layout(binding = 2) uniform sampler2D unused_picture;
layout(binding = 3) uniform Spare { vec4 never_read; } spare;
layout(push_constant) uniform Push { layout(offset = 16) float dt; };
void main() { if (USE_WIND) items[gl_GlobalInvocationID.x].position += sim.wind * dt; }
";

/// The public API of one module, as the pages of its documentation.
type Api = BTreeMap<String, String>;

/// The API under each set of options.
fn apis(user: &User, options: &[&str]) -> Vec<Api> {
    // The pages link to their line of source, so all stand on one.
    let modules: String = (options.iter().enumerate())
        .map(|(index, options)| format!("pub mod variant{index} {{ spirv_inlay::shader! {{ path: \"x.comp\", {options} }} }}"))
        .collect();
    user.write("src/lib.rs", modules).write("x.comp", SHADER);
    user.cargo(&["doc", "--no-deps"]).succeeds();
    let api = |module: String| {
        let pages = files_below(&target_dir().join("doc/user_api").join(&module)).into_iter();
        pages
            .map(|(name, page)| (name, String::from_utf8(page).unwrap().replace(&module, "")))
            .collect()
    };
    (0..options.len())
        .map(|index| api(format!("variant{index}")))
        .collect()
}

#[track_caller]
fn assert_same(a: &Api, b: &Api) {
    assert_eq!(Vec::from_iter(a.keys()), Vec::from_iter(b.keys()));
    for (name, page) in a {
        let difference = page
            .split('<')
            .zip(b[name].split('<'))
            .find(|(a, b)| a != b);
        assert_eq!(difference, None, "in {name}");
    }
}

#[test]
fn the_api_depends_on_neither_the_compiler_nor_the_options_for_the_words() {
    let mut user = User::new("api");
    let options = [
        "",
        "debug: true",
        "strip: true",
        "optimize: \"size\"",
        "optimize: \"performance\", strip: true",
    ];
    let expected = apis(&user, &options[..1]).remove(0);
    assert!(expected["struct.Sim.html"].contains("weights"));
    assert!(expected["struct.Specialization.html"].contains("with_idle"));
    assert!(expected.contains_key("bindings/constant.UNUSED_PICTURE.html"));

    for (compiler, features, options) in [
        ("glslc", &[][..], &options[..]),
        ("shaderc", &["shaderc"], &options),
        ("glslang", &["glslang"], &options[..3]),
    ] {
        user.set("INLAY_COMPILER", compiler)
            .manifest("api", &dependency(features));
        apis(&user, options)
            .iter()
            .for_each(|api| assert_same(api, &expected));
    }
}

#[test]
fn the_options_do_change_the_words() {
    let user = User::new("words");
    user.write("x.comp", SHADER).main(
        r#"spirv_inlay::shader! {
            path: "x.comp",
            shaders: { plain: {}, debug: { debug: true }, bare: { strip: true }, fast: { optimize: "performance" } },
        }
        fn has(words: &[u32], text: &str) -> bool {
            String::from_utf8_lossy(spirv_inlay::bytemuck::cast_slice(words)).contains(text)
        }
        fn main() {
            assert!(has(plain::WORDS, "weights") && !has(bare::WORDS, "weights"));
            assert!(has(debug::WORDS, "sim.wind * dt") && !has(plain::WORDS, "sim.wind * dt"));
            assert!(!has(debug::WORDS, env!("CARGO_MANIFEST_DIR")));
            assert!(fast::WORDS.len() < bare::WORDS.len());
            print!("{} {}", fast::bindings::UNUSED_PICTURE.binding(), fast::bindings::SPARE.binding());
        }"#,
    );
    assert_eq!(user.run(), "2 3");
}

const HLSL: &str = "[[vk::binding(2)]] cbuffer Sim { float3 wind; float drag; float2x3 shear; };
[[vk::binding(5)]] RWStructuredBuffer<float> results;
[numthreads(8, 1, 1)] void advance(uint3 id : SV_DispatchThreadID) { results[id.x] = drag; }
";

const SLANG: &str = "struct Camera { float4x4 view; float3 eye; float zoom; };
ConstantBuffer<Camera> camera;
[shader(\"vertex\")] float4 place(float4 at) : SV_Position { return mul(camera.view, at); }
[shader(\"fragment\")] float4 paint() : SV_Target { return camera.zoom; }
";

const ASSEMBLY: &str = "OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main \"tick\"
OpExecutionMode %main LocalSize 4 2 1
%void = OpTypeVoid
%function = OpTypeFunction %void
%main = OpFunction %void None %function
%label = OpLabel
OpReturn
OpFunctionEnd
";

#[test]
fn every_language_works_through_programs_and_through_shaderc() {
    let mut user = User::new("languages");
    user.write("x.comp", SHADER)
        .write("x.comp.hlsl", HLSL)
        .write("x.slang", SLANG)
        .write("x.spvasm", ASSEMBLY);
    user.main(
        r#"use std::mem::offset_of;
        mod glsl { spirv_inlay::shader! { path: "x.comp" } }
        mod hlsl { spirv_inlay::shader! { path: "x.comp.hlsl", entry: "advance" } }
        mod slang { spirv_inlay::shader! { path: "x.slang" } }
        mod assembly { spirv_inlay::shader! { path: "x.spvasm" } }
        fn main() {
            assert_eq!(offset_of!(glsl::Sim, weights), 64);
            assert_eq!((offset_of!(hlsl::Sim, drag), hlsl::bindings::RESULTS.binding()), (12, 5));
            let mut sim = hlsl::Sim::default();
            sim.shear = spirv_inlay::Matrix::from_rows([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
            let floats: &[f32] = spirv_inlay::bytemuck::cast_slice(std::slice::from_ref(&sim));
            assert_eq!([4, 5, 8, 9, 12, 13].map(|at| floats[at]), [1.0, 4.0, 2.0, 5.0, 3.0, 6.0]);
            assert_eq!(offset_of!(slang::Camera, zoom), 76);
            assert_eq!(assembly::entry::TICK.workgroup_size(), Some([4, 2, 1]));
            let entries = [hlsl::entry::ADVANCE, slang::entry::PLACE, slang::entry::PAINT];
            print!("{:?}", entries.map(|entry| entry.stage()));
        }"#,
    );
    for (compilers, features) in [
        ("glslc,slangc", &[][..]),
        ("slangc,glslc", &[]),
        ("", &["glslang"]),
        ("shaderc,slangc", &["shaderc"]),
    ] {
        user.set("INLAY_COMPILER", compilers)
            .manifest("languages", &dependency(features));
        assert_eq!(user.run(), "[Compute, Vertex, Fragment]", "{compilers}");
    }
}

#[test]
fn a_compiler_warning_is_a_rust_warning() {
    let user = User::new("warning");
    user.set_value("value.glsl", 1).write(
        "x.comp",
        USES_VALUE.replace("450\n", "450\n#extension GL_NO_such : enable\n"),
    );
    // The second time, the words come from the cache.
    for _ in 0..2 {
        let ran = user.print_value_of(r#"path: "x.comp""#).check().succeeds();
        ran.says(&[
            "extension not supported: GL_NO_such",
            "x.comp:2:12",
            "generated 1 warning",
        ]);
    }
    let said = user
        .print_value_of(r#"path: "x.comp", warnings: false"#)
        .check()
        .succeeds()
        .stderr;
    assert!(!said.contains("GL_NO_such"), "{said}");
}
