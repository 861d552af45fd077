//! HLSL, under each compiler that takes it.

use spirv_inlay_compile::{Language, Stage};
use spirv_inlay_reflect::Stage as Model;

use crate::project::{Project, members, with_compilers};

const SOURCE: &str = "#include \"common.hlsli\"
[[vk::binding(2, 1)]] cbuffer Sim { float3 wind; float drag; float4x4 world; };
[[vk::binding(5, 1)]] RWStructuredBuffer<float> results;
[numthreads(SIZE, 1, 1)]
void advance(uint3 id : SV_DispatchThreadID) { results[id.x] = twice(drag); }
";

fn projects() -> Vec<Project> {
    let projects = with_compilers(&["shaderc", "glslc", "slangc"]);
    for project in &projects {
        project.write(
            "common.hlsli",
            "#pragma once\nfloat twice(float x) { return 2 * x; }\n",
        );
    }
    projects
}

#[test]
fn hlsl_compiles_with_its_includes_defines_and_entry() {
    for project in projects() {
        let shader = project.file("x.comp.hlsl", SOURCE).define("SIZE", "8");
        shader.fails_with(&["has no function `main`", "entry:"]);
        let shader = shader.with(|it| it.entry = Some("advance".to_owned()));
        let interface = shader.interface();
        assert_eq!(interface.entry_points[0].name, "advance");
        assert_eq!(
            members(&interface),
            [("wind", 0), ("drag", 12), ("world", 16)]
        );
        let bindings: Vec<_> = interface
            .resources
            .iter()
            .map(|it| (it.set, it.binding))
            .collect();
        assert_eq!(bindings, [(1, 2), (1, 5)]);
        let compiled = shader.compiled();
        assert_eq!(
            (compiled.language, compiled.warnings),
            (Some(Language::Hlsl), vec![])
        );
        assert_eq!(shader.files(), ["x.comp.hlsl", "common.hlsli"]);
    }
}

#[test]
fn registers_become_bindings() {
    let source = "Texture2D picture : register(t3, space1);\nSamplerState smooth : register(s4);\n\
        float4 main(float2 at : TEXCOORD0) : SV_Target { return picture.Sample(smooth, at); }";
    for project in projects() {
        let shader = project
            .inline(source)
            .with(|it| (it.language, it.stage) = (Some(Language::Hlsl), Some(Stage::Fragment)));
        let interface = shader.interface();
        assert_eq!(interface.entry_points[0].stage, Model::Fragment);
        let bindings: Vec<_> = interface
            .resources
            .iter()
            .map(|it| (it.set, it.binding))
            .collect();
        assert_eq!(bindings, [(0, 4), (1, 3)]);
    }
}

#[test]
fn an_error_in_an_include_is_placed() {
    for project in projects() {
        project.write("common.hlsli", "\nfloat twice(float x) { return nope; }\n");
        let shader = project
            .file("x.comp.hlsl", SOURCE)
            .define("SIZE", "8")
            .with(|it| it.entry = Some("advance".to_owned()));
        shader.fails_with(&[
            "nope",
            "--> common.hlsli:2:31",
            "included from x.comp.hlsl:1",
        ]);
    }
}
