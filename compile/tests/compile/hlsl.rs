//! HLSL, under each compiler that takes it.

use spirv_inlay_compile::{Language, RegisterClass, Stage, VulkanVersion};
use spirv_inlay_reflect::{Interface, Stage as Model, Type, reflect};

use crate::project::{Project, Shader, members, with_compilers};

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

#[test]
fn wave_operations_raise_the_version() {
    let source = "RWStructuredBuffer<float> sums;\n[numthreads(1, 1, 1)] void main() { sums[0] = SUM(sums[1]); }";
    for project in projects() {
        let shader = project.file("x.comp.hlsl", source);
        assert_eq!(shader.define("SUM", "").interface().version, (1, 0));
        let wave = shader.define("SUM", "WaveActiveSum");
        let compiled = wave.compiled();
        assert_eq!(
            (compiled.words[1], compiled.warnings),
            (0x0001_0300, vec![])
        );
        wave.with(|it| it.vulkan_version = Some(VulkanVersion::V1_0))
            .fails_with(&[
                "needs SPIR-V 1.3 for wave operations",
                "`vulkan_version: \"1.1\"`",
            ]);
    }
}

/// The interface that the Rust is generated from.
fn declared(shader: &Shader) -> Interface {
    let compiled = shader.compiled();
    let reference = compiled.reference.unwrap();
    if cfg!(feature = "test-validity") {
        crate::project::assert_valid(&reference, "the reference build");
    }
    reflect(&reference).unwrap()
}

/// Such as `sky 1.3`, in the order of the names.
fn places(interface: &Interface) -> Vec<String> {
    let mut places: Vec<_> = (interface.resources.iter())
        .map(|it| {
            let name = it.name.as_ref().or_else(|| match &interface[it.block?] {
                Type::Struct(block) => block.name.as_ref(),
                _ => None,
            });
            format!("{} {}.{}", name.unwrap(), it.set, it.binding)
        })
        .collect();
    places.sort();
    places
}

#[test]
fn a_shift_moves_registers_and_nothing_else() {
    use RegisterClass::{Sampler, ShaderResource, UnorderedAccess};
    let source = "#define SLOT t2\n#define AT(kind, number) register(kind##number, space1)
        cbuffer Sim : register(b0) { float drag; };
        StructuredBuffer<float> before : register(t0);
        RWStructuredBuffer<float> after : register(u0);
        RWTexture2D<float> heat : AT(u, 1);
        Texture2D t1 : register( /* größe */ T1 );
        Texture2D named : register(SLOT);
        [[vk::binding(7)]] Texture2D pinned : register(t3);
        SamplerState smooth : register(s0);
        [numthreads(1, 1, 1)] void main() {
            after[0] = heat[uint2(0, 0)] = drag + before[0] + t1.SampleLevel(smooth, 0, 0).x + named.Load(0).x + pinned.Load(0).x;
        }";
    for mut project in projects() {
        let shift = vec![(ShaderResource, 16), (Sampler, 32), (UnorderedAccess, 48)];
        let expected = [
            "Sim 0.0",
            "after 0.48",
            "before 0.16",
            "heat 1.49",
            "named 0.18",
            "pinned 0.7",
            "smooth 0.32",
            "t1 0.17",
        ];
        project
            .set("INLAY_STORE", "write")
            .write("x.comp.hlsl", source);
        let shader = project
            .path("x.comp.hlsl")
            .with(|it| it.register_shift = shift.clone());
        assert_eq!(places(&shader.interface()), expected);

        let with_shift = |path, by| {
            project
                .path(path)
                .with(|it| it.register_shift = vec![(Sampler, by)])
        };
        with_shift("x.comp.hlsl", u32::MAX)
            .fails_with(&["moves `s0` to binding 4294967295", "smaller shift"]);
        project.write(
            "y.comp.hlsl",
            format!(
                "#define BOTH s0, space1\n{}",
                source.replace("(s0)", "(BOTH)")
            ),
        );
        with_shift("y.comp.hlsl", 1).fails_with(&["a macro hides its arguments"]);

        let shader = project.set("INLAY_STORE", "check").path("x.comp.hlsl");
        shader.fails_with(&["stored with the option `register_shift t 16`"]);
        assert_eq!(
            places(&shader.with(|it| it.register_shift = shift).interface()),
            expected
        );
    }
}

#[test]
fn a_parameter_that_nothing_reads_is_declared_and_moves_no_other() {
    let source = "struct Overlay { float4 tint; float2x3 shear[2]; };
        #define PICTURE(name) Texture2D name
        static const float HALF = 0.5;
        PICTURE(spare);
        ConstantBuffer<Overlay> overlay : register(b3, space1);
        cbuffer Fog : register(b4) { float depth; float3 haze; };
        [[vk::binding(5)]] StructuredBuffer<Overlay> layers;
        [[vk::binding(6)]] Buffer<uint> texels[2];
        #ifdef NEVER
        Texture2D absent;
        #endif
        Texture2D picture;
        SamplerState smooth;
        float4 main(float2 at : TEXCOORD0) : SV_Target { return HALF * picture.Sample(smooth, at); }";
    for project in projects() {
        let shader = project.file("x.frag.hlsl", source);
        let (shipped, declared) = (shader.interface(), declared(&shader));
        let (used, all) = (places(&shipped), places(&declared));
        assert_eq!((used.len(), all.len()), (2, 7), "{all:?}");
        let pinned = ["Fog 0.4", "layers 0.5", "overlay 1.3", "texels 0.6"].map(String::from);
        assert!(
            used.iter().chain(&pinned).all(|it| all.contains(it)),
            "{all:?}"
        );
        let numbers: std::collections::BTreeSet<_> =
            all.iter().map(|it| it.split(' ').nth(1)).collect();
        assert_eq!(numbers.len(), all.len(), "{all:?}");

        let uses = |it: &Interface| {
            let uses = it.entry_points[0].resources.iter();
            let mut names =
                Vec::from_iter(uses.map(|used| it.resources[used.resource].name.clone()));
            names.sort();
            names
        };
        assert_eq!(uses(&declared), uses(&shipped));
        let overlay = declared.resources.iter().find(|it| it.set == 1).unwrap();
        let Type::Struct(block) = &declared[overlay.block.unwrap()] else {
            panic!("the block is no struct");
        };
        assert_eq!(
            Vec::from_iter(block.members.iter().map(|it| it.offset)),
            [0, 16]
        );
    }
}

#[cfg(any(feature = "shaderc", feature = "test-glslc"))]
#[test]
fn an_include_that_a_macro_names_is_left_to_slangc() {
    for project in with_compilers(&["shaderc", "glslc"]) {
        let shader = project
            .write("a.hlsli", "")
            .file("x.comp.hlsl", "#include NAME\nvoid main() {}");
        shader
            .define("NAME", "\"a.hlsli\"")
            .fails_with(&["x.comp.hlsl:1", "`compiler: \"slangc\"`"]);
    }
}
