//! What every GLSL compiler must do alike.

use spirv_inlay_compile::{Blame, Language, SpirvVersion, Stage, VulkanVersion, compile_all};
use spirv_inlay_reflect::Stage as Model;

use crate::project::{EMPTY, Project, USES_VALUE, members, text, with_glsl_compilers};

const MESH: &str = "#extension GL_EXT_mesh_shader : require\n";
const RAYS: &str = "#extension GL_EXT_ray_tracing : require\n";

#[test]
fn every_stage_compiles_at_the_lowest_version_that_it_allows() {
    let mesh = format!("{MESH}layout(triangles, max_vertices = 3, max_primitives = 1) out;");
    let stages = [
        ("vert", "", Model::Vertex, 0),
        (
            "tesc",
            "layout(vertices = 3) out;",
            Model::TessellationControl,
            0,
        ),
        (
            "tese",
            "layout(triangles) in;",
            Model::TessellationEvaluation,
            0,
        ),
        (
            "geom",
            "layout(points) in; layout(points, max_vertices = 1) out;",
            Model::Geometry,
            0,
        ),
        ("frag", "", Model::Fragment, 0),
        ("comp", "", Model::Compute, 0),
        ("task", MESH, Model::Task, 5),
        ("mesh", &mesh, Model::Mesh, 5),
        ("rgen", RAYS, Model::RayGeneration, 5),
        ("rahit", RAYS, Model::AnyHit, 5),
        ("rchit", RAYS, Model::ClosestHit, 5),
        ("rmiss", RAYS, Model::Miss, 5),
        ("rint", RAYS, Model::Intersection, 5),
        ("rcall", RAYS, Model::Callable, 5),
    ];
    for project in with_glsl_compilers() {
        for (extension, header, stage, minor) in stages {
            let source = format!("#version 460\n{header}\nvoid main() {{}}\n");
            let interface = project.file(&format!("x.{extension}"), source).interface();
            assert_eq!(
                (interface.entry_points[0].stage, interface.version),
                (stage, (1, minor))
            );
        }
    }
}

#[test]
fn names_and_offsets_are_kept_even_in_an_unused_block() {
    let source = "#version 450\nlayout(binding = 3) uniform Sim { vec3 wind; float drag; mat3 spin; };\nvoid main() {}\n";
    for project in with_glsl_compilers() {
        let shader = project.file("x.comp", source);
        assert_eq!(
            members(&shader.interface()),
            [("wind", 0), ("drag", 12), ("spin", 16)]
        );
        let compiled = shader.compiled();
        assert_eq!(
            (compiled.language, &*compiled.label),
            (Some(Language::Glsl), "x.comp")
        );
        assert!(compiled.reference.is_none() && compiled.warnings.is_empty());
    }
}

#[test]
fn the_version_is_the_one_asked_for() {
    for project in with_glsl_compilers() {
        let shader = project.file("x.comp", EMPTY);
        for (&(_, vulkan), minor) in VulkanVersion::NAMES.iter().zip([0, 3, 5, 6, 6]) {
            let shader = shader.with(|it| it.vulkan_version = Some(vulkan));
            assert_eq!(shader.interface().version, (1, minor));
        }
        for (&(_, spirv), minor) in SpirvVersion::NAMES.iter().zip(0..) {
            let shader = shader.with(|it| it.spirv_version = Some(spirv));
            assert_eq!(shader.interface().version, (1, minor));
        }
    }
}

#[test]
fn defines_reach_the_shader() {
    let source = "#version 450\nlayout(local_size_x = FLAG, local_size_y = SIZE, local_size_z = TWICE(4) NOTHING) in;\nvoid main() {}\n";
    let plain = "#version 450\nlayout(local_size_x = 1, local_size_y = 3, local_size_z = 8) in;\nvoid main() {}\n";
    for project in with_glsl_compilers() {
        let shader = (project.file("x.comp", source))
            .with(|it| it.defines.push(("FLAG".to_owned(), None)))
            .define("SIZE", "7")
            .define("SIZE", "(1 == 1 ? 3 : 4) // the last one counts")
            .define("TWICE(x)", "2 * x")
            .define("NOTHING", "");
        let size =
            |interface: spirv_inlay_reflect::Interface| interface.entry_points[0].workgroup_size;
        assert_eq!(
            size(shader.interface()),
            size(project.file("y.comp", plain).interface())
        );
    }
}

#[test]
fn a_define_stays_one_define() {
    for project in with_glsl_compilers() {
        let shader = project.file("x.comp", EMPTY);
        let odd = shader.define("A", "1 -o stolen $(touch stolen); `touch stolen` @file");
        assert_eq!(odd.words(), shader.words());
        assert_eq!(project.snapshot().len(), 1);
    }
    let project = Project::new();
    let shader = project.file("x.comp", EMPTY).define("FINE", "1");
    for (name, value) in [
        ("A B", "1"),
        ("-o", "1"),
        ("", "1"),
        ("GL_X", "1"),
        ("A", "1\n#error"),
        ("A", "\\"),
        ("A", "/*"),
        ("A", "\0"),
    ] {
        let errors = shader.define(name, value).outcome().result.unwrap_err();
        assert_eq!(errors[0].blame(), Blame::Define(1), "{name} {value}");
    }
}

#[test]
fn inline_source_needs_a_stage_and_can_include() {
    for project in with_glsl_compilers() {
        let shader = project.set_value(3).inline(USES_VALUE);
        shader.fails_with(&[
            "cannot tell which stage the inline shader is for",
            "stage: \"compute\"",
        ]);
        let shader = shader.with(|it| it.stage = Some(Stage::Compute));
        assert_eq!(shader.words(), project.file("x.comp", USES_VALUE).words());
        assert_eq!(shader.files(), ["value.glsl"]);
    }
}

#[test]
fn older_and_embedded_glsl_compile() {
    for project in with_glsl_compilers() {
        for version in ["140", "330 core", "310 es", "460"] {
            let source = format!(
                "// A licence.\n#version {version}\n#include \"value.glsl\"\nvoid main() {{\n  gl_Position = vec4(VALUE);\n}}\n"
            );
            project.set_value(1).file("x.vert", &source).words();
            project
                .file("x.vert", source.replace("(VALUE)", "(nope)"))
                .fails_with(&["x.vert:5:22"]);
        }
    }
}

/// glslang's preprocessed text garbles these, so it must not be what is compiled.
#[test]
fn strings_pragmas_and_line_numbers_survive_the_preprocessor() {
    let source = "#version 450\n#extension GL_EXT_debug_printf : enable\n#pragma STDGL invariant(all)\n\
        #define NEGATIVE -1\nlayout(location = 0) out int line;\n\
        void main() { debugPrintfEXT(\"a \\\"%d\\\" // b\\n\", 2 -NEGATIVE); line = __LINE__ * 1000; }\n";
    const DECORATE_INVARIANT: [u32; 2] = [3 << 16 | 71, 18];
    for project in with_glsl_compilers() {
        let words = project.file("x.vert", source).words();
        assert!(text(&words).contains("a \"%d\" // b\n\0"));
        assert!(
            words
                .windows(3)
                .any(|it| [it[0], it[2]] == DECORATE_INVARIANT)
        );
        assert!(words.contains(&6000));
    }
}

#[test]
fn options_that_make_no_sense_for_the_source_are_refused() {
    let project = Project::new();
    project
        .file("x.comp", " \n")
        .fails_with(&["x.comp is empty"]);
    project
        .file("x.comp", "void main() {}")
        .fails_with(&["x.comp has no `#version`", "lang: \"hlsl\""]);
    let shader = project.file("x.comp", EMPTY);
    shader
        .with(|it| it.entry = Some("step".into()))
        .fails_with(&["always `main`", "(\"step\", \"main\")"]);
    shader
        .with(|it| it.entry = Some("-o x".into()))
        .fails_with(&["is not the name of a function"]);
}

#[test]
fn many_shaders_come_back_in_order() {
    for project in with_glsl_compilers() {
        let base = project.write("value.glsl", "").file("x.comp", USES_VALUE);
        let shaders = ["1", "2", "nope", "4", "5"].map(|value| base.define("VALUE", value));
        let requests = shaders.each_ref().map(|shader| shader.request.clone());
        let outcomes = compile_all(&requests, &project.environment());
        assert_eq!(outcomes.len(), shaders.len());
        for (outcome, shader) in outcomes.into_iter().zip(&shaders) {
            assert_eq!(
                outcome.result.map(|it| it.words),
                shader.outcome().result.map(|it| it.words)
            );
        }
    }
    assert!(compile_all(&[], &Project::new().environment()).is_empty());
}

#[test]
fn the_vulkan_memory_model_raises_the_version() {
    let source = "#version 450\n#pragma use_vulkan_memory_model\n\
        #extension GL_KHR_memory_scope_semantics : require\nvoid main() {}\n";
    for project in with_glsl_compilers() {
        assert_eq!(project.file("x.comp", source).interface().version, (1, 3));
    }
}
