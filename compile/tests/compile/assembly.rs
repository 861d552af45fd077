//! SPIR-V assembly.

use spirv_inlay_compile::{Language, SpirvVersion};

use crate::project::with_compilers;

const SOURCE: &str = "OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main \"step\"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%function = OpTypeFunction %void
%main = OpFunction %void None %function
%label = OpLabel
OpReturn
OpFunctionEnd
";

#[test]
fn assembly_assembles_under_any_name() {
    for project in with_compilers(&["shaderc", "glslc"]) {
        let shader = project.file("x.spvasm", SOURCE);
        assert_eq!(shader.interface().entry_points[0].name, "step");
        assert_eq!(shader.compiled().language, None);
        assert_eq!(
            project
                .file("Y.SPVASM", SOURCE.replace('\n', "\r\n"))
                .words(),
            shader.words()
        );
        for other in [project.inline(SOURCE), project.file("x.txt", SOURCE)] {
            assert_eq!(
                other
                    .with(|it| it.language = Some(Language::Assembly))
                    .words(),
                shader.words()
            );
        }
        let from_hlsl = shader.with(|it| it.language = Some(Language::Hlsl));
        assert_eq!(from_hlsl.compiled().language, Some(Language::Hlsl));
    }
}

#[test]
fn the_version_comes_from_the_option_or_the_disassembler() {
    for project in with_compilers(&["shaderc", "glslc"]) {
        let shader = project.file("x.spvasm", format!("; SPIR-V\n; Version: 1.4\n{SOURCE}"));
        assert_eq!(shader.interface().version, (1, 4));
        assert_eq!(
            shader
                .with(|it| it.spirv_version = Some(SpirvVersion::V1_1))
                .interface()
                .version,
            (1, 1)
        );
    }
}

#[cfg(feature = "shaderc")]
#[test]
fn a_mistake_is_pointed_at() {
    let project = crate::project::Project::new();
    project
        .file("x.spvasm", "OpCapability Shader\n  OpFoo\n")
        .fails_with(&["OpFoo", "x.spvasm:2:3"]);
}

/// Debian 12's glslc crashes here, and later ones name the mistake.
#[cfg(feature = "test-glslc")]
#[test]
fn a_mistake_under_glslc_is_shown_or_the_way_to_find_it() {
    let project = with_compilers(&["glslc"]).remove(0);
    let error = project
        .file("x.spvasm", "OpCapability Shader\n  OpFoo\n")
        .errors()
        .remove(0);
    assert!(
        error.contains("OpFoo") || error.contains("`spirv-as` can show"),
        "{error}"
    );
}
