//! Slang.

use spirv_inlay_compile::{SpirvVersion, VulkanVersion};
use spirv_inlay_reflect::{Stage, reflect};

use crate::project::{Project, Shader, assert_has, text, with_compilers};

const SOURCE: &str = "import lib.light_model;
import \"shared\";
RWStructuredBuffer<float> results;
[shader(\"compute\")] [numthreads(SIZE, 1, 1)]
void step(uint3 id : SV_DispatchThreadID) { results[id.x] = shade(1) + two(); }
[shader(\"fragment\")]
float4 paint() : SV_Target { return shade(2); }
";

fn project() -> Project {
    let project = with_compilers(&["slangc"]).remove(0);
    project
        .write("x.slang", SOURCE)
        .write("lib/light-model.slang", "module light_model;\n__include part;\n")
        .write("lib/part.slang", "implementing light_model;\nimport shared;\npublic float shade(float x) { return x * two(); }\n")
        .write("modules/shared.slang", "\u{FEFF}public float two() { return 2; }\r\n");
    project
}

fn shader(project: &Project) -> Shader<'_> {
    project
        .path("x.slang")
        .include("modules")
        .define("SIZE", "4")
}

fn entries(shader: &Shader) -> Vec<(String, Stage)> {
    let entries = shader.interface().entry_points.into_iter();
    entries.map(|it| (it.name, it.stage)).collect()
}

#[test]
fn every_marked_entry_point_is_compiled_unless_one_is_named() {
    let project = project();
    let paint = ("paint".to_owned(), Stage::Fragment);
    assert_eq!(
        entries(&shader(&project)),
        [("step".to_owned(), Stage::Compute), paint.clone()]
    );
    let named = |name: &str| shader(&project).with(|it| it.entry = Some(name.to_owned()));
    assert_eq!(entries(&named("paint")), [paint]);
    named("draw").fails_with(&["has no function `draw`", "named like a built-in"]);
    project
        .path("modules/shared.slang")
        .fails_with(&["has no entry point"]);
}

#[test]
fn imports_are_tracked_and_cause_no_warning() {
    let project = project();
    assert_eq!(shader(&project).compiled().warnings, [""; 0]);
    assert_eq!(
        shader(&project).files(),
        [
            "x.slang",
            "lib/light-model.slang",
            "lib/part.slang",
            "modules/shared.slang"
        ]
    );
}

#[test]
fn an_error_in_an_import_is_the_only_one() {
    let project = project();
    project.write(
        "modules/shared.slang",
        "public float two() { return nope; }",
    );
    shader(&project).fails_with(&[
        "nope",
        "--> modules/shared.slang:1:29",
        "included from lib/part.slang:2",
    ]);
    project
        .file("y.slang", "import lib.absent;")
        .fails_with(&["cannot find `lib/absent.slang`", "y.slang:1:8"]);
}

#[test]
fn modules_that_import_each_other_end() {
    let project = project();
    project
        .write("a.slang", "import b;")
        .write("b.slang", "import a;");
    assert_has(
        &project.file("y.slang", "import a;").errors()[0],
        &["import", "--> "],
    );
}

#[test]
fn debug_information_is_the_same_in_any_folder() {
    let project = project();
    let [here, there] =
        [&project, &project.moved()].map(|it| shader(it).with(|it| it.debug = true).words());
    assert!(text(&here).contains("shade(1) + two()"));
    assert_eq!(here, there);
}

const KERNEL: &str = "RWStructuredBuffer<float> results;
[shader(\"compute\")] [numthreads(1, 1, 1)] void sow() { results[0] = grain(); }\n";

#[test]
fn the_parts_of_a_module_may_lie_in_a_folder_below_it() {
    let project = project();
    let part = |name: &str| format!("implementing {name};\npublic float grain() {{ return 0.5; }}");
    project
        .write(
            "noise.slang",
            "module noise;\n__include \"noise/grain.slang\";\n__include noise.noise;",
        )
        .write("noise/grain.slang", part("noise"))
        .write("noise/noise.slang", "implementing \"../noise.slang\";")
        .write("lib/blue-noise.slang", "__include \"blue/grain\";")
        .write("lib/blue/grain.slang", part("\"blue-noise\""));
    for module in ["noise", "lib.blue_noise"] {
        let shader = project.file("y.slang", format!("import {module};\n{KERNEL}"));
        assert_eq!(shader.compiled().warnings, [""; 0]);
    }
    project.write("lib/blue/grain.slang", part("other"));
    assert_has(
        &project.path("y.slang").errors()[0],
        &["mismatch", "implementing 'other'"],
    );
}

#[test]
fn only_a_mark_that_the_compiler_sees_makes_an_entry_point() {
    let project = project();
    let main = "float4 main() : SV_Target { return 1; }";
    let paint = "float4 paint() : SV_Target { return 1; }";
    project.write(
        "marked.slangh",
        format!("[ shader (\"fragment\") ] {paint}"),
    );
    for (source, name) in [
        (
            format!(
                "{main} // was [shader(\"fragment\")]\n#if 0\n[shader(\"fragment\")] {paint}\n#endif"
            ),
            "main",
        ),
        (
            format!("#define MARK(stage) [shader(stage)]\n{main}\nMARK(\"pixel\") {paint}"),
            "paint",
        ),
        ("#include \"marked.slangh\"".to_owned(), "paint"),
        (
            format!("{main}\n[shader(\"compute\")] [numthreads(1, 1, 1)] void clear() {{}}"),
            "main",
        ),
    ] {
        let shader = project.file("y.frag.slang", source);
        assert_eq!(entries(&shader), [(name.to_owned(), Stage::Fragment)]);
    }
    let hlsl = project.file("y.hlsl", "#include \"marked.slangh\"");
    assert_eq!(entries(&hlsl), [("paint".to_owned(), Stage::Fragment)]);
    project
        .file("y.hlsl", format!("// [shader(\"fragment\")]\n{main}"))
        .fails_with(&["cannot tell which stage"]);
}

#[test]
fn a_stage_that_no_marked_entry_point_has_is_refused() {
    use spirv_inlay_compile::Stage::{Fragment, Vertex};
    let project = project();
    let with_stage =
        |shader: Shader<'_>, stage| entries(&shader.with(|it| it.stage = Some(stage))).len();
    assert_eq!(with_stage(shader(&project), Fragment), 2);
    project
        .file(
            "y.slang",
            "[shader(\"fragment\")] float4 main() : SV_Target { return 1; }",
        )
        .with(|it| it.stage = Some(Vertex))
        .fails_with(&[
            "`stage` is `vertex`",
            "only for `fragment`",
            "take out `stage`",
        ]);
}

#[test]
fn a_define_with_parameters_reaches_every_module() {
    let project = project();
    project.write(
        "grain.slang",
        "public float grain() { return HALF(2470.0); }",
    );
    let shader = project
        .file(
            "y.slang",
            format!("import grain;\nstatic const int N = HALF(2);\n{KERNEL}"),
        )
        .define("HALF(x)", "((x) / TWO)")
        .define("TWO", "2");
    assert!(shader.words().contains(&1235_f32.to_bits()));
    project.write("grain.slang", "\npublic float grain() { return nope; }");
    shader.fails_with(&["--> grain.slang:2:31"]);
}

#[test]
fn a_macro_may_name_an_include() {
    let project = project();
    let grain = |value: u32| format!("#pragma once\nfloat grain() {{ return {value}; }}");
    project
        .write(
            "filters/box-1.h",
            "#define NEXT \"value.h\"\n#include NEXT\n#include NEXT",
        )
        .write("filters/value.h", grain(11))
        .write("modules/wide.h", grain(22));
    let source = format!(
        "#ifndef FILTER\n#define FILTER \"filters/box-1.h\"\n#endif\n#include FILTER\n{KERNEL}"
    );
    let shader = project.file("y.slang", source).include("modules");
    assert!(shader.words().contains(&11_f32.to_bits()));
    assert_eq!(
        shader.files(),
        ["y.slang", "filters/box-1.h", "filters/value.h"]
    );
    assert!(
        shader
            .define("FILTER", "\"wide.h\"")
            .words()
            .contains(&22_f32.to_bits())
    );
    // No file of this name lies beside the shader.
    let made = shader
        .define("QUOTE(name)", "#name")
        .define("FILTER", "QUOTE(value.h)");
    assert_has(&made.errors()[0], &["value.h", "whole and in quotes"]);
}

#[test]
fn the_version_is_raised_to_what_the_module_needs() {
    let project = project();
    let mesh = "struct Corner { float4 at : SV_Position; };
        ConstantBuffer<Corner> spare;
        [shader(\"mesh\")] [numthreads(1, 1, 1)] [outputtopology(\"triangle\")]
        void build(out vertices Corner corners[3], out indices uint3 faces[1]) {
            SetMeshOutputCounts(3, 1); corners[0].at = 0; faces[0] = uint3(0, 1, 2);
        }";
    let miss = "struct Ray { float light; };\n[shader(\"miss\")] void sky(inout Ray ray) { ray.light = 1; }";
    let layer = "[shader(\"vertex\")] float4 place(out uint port : SV_ViewportArrayIndex) : SV_Position { port = 1; return 0; }";
    for source in [miss, layer, mesh] {
        let compiled = project.file("y.slang", source).compiled();
        assert_eq!(
            (compiled.words[1], compiled.warnings),
            (0x0001_0500, vec![])
        );
    }
    let shader = project.path("y.slang");
    shader
        .with(|it| it.vulkan_version = Some(VulkanVersion::V1_1))
        .fails_with(&[
            "needs SPIR-V 1.4 for mesh shading, but 1.3",
            "`vulkan_version: \"1.2\"`",
        ]);
    let compiled = shader
        .with(|it| it.spirv_version = Some(SpirvVersion::V1_4))
        .compiled();
    assert_eq!(compiled.words[1], 0x0001_0400);
    assert_eq!(
        reflect(&compiled.reference.unwrap())
            .unwrap()
            .resources
            .len(),
        1
    );

    let index = "float4 main(uint index : SV_VertexID) : SV_Position { return index; }";
    assert_eq!(
        project.file("y.vert.hlsl", index).interface().version,
        (1, 3)
    );
}
