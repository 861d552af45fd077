//! Errors and warnings point into the user's files, whichever compiler finds them.

use spirv_inlay_compile::{Blame, Source, SpirvVersion, Stage, VulkanVersion, limits};

use crate::project::{Project, USES_VALUE, assert_has, with_glsl_compilers};

#[test]
fn an_error_shows_its_place_and_the_chain_of_includes() {
    let expected = "\
`nope`: undeclared identifier
 --> shaders/lib/b c.glsl:3:9
  |
3 |     return nope;
  |            ^^^^
note: included from shaders/a.glsl:1
note: included from shaders/x.comp:3";
    for project in with_glsl_compilers() {
        project.write("shaders/a.glsl", "#include \"lib/b c.glsl\"\n");
        project.write(
            "shaders/lib/b c.glsl",
            "#pragma once\nfloat f() {\n\treturn nope;\n}\n",
        );
        let shader = project.file(
            "shaders/x.comp",
            "// Hello.\n#version 450\n#include \"a.glsl\"\nvoid main() {}\n",
        );
        assert_eq!(shader.errors(), [expected]);
        assert_eq!(
            shader.files(),
            ["shaders/x.comp", "shaders/a.glsl", "shaders/lib/b c.glsl"]
        );
    }
}

#[test]
fn an_inline_shader_is_placed_in_its_rust_file() {
    let text = "#version 450\nvoid main() { nope; }".to_owned();
    let source = Source::Inline {
        text,
        lines: vec![(40, 15), (41, 1)],
    };
    for project in with_glsl_compilers() {
        let shader = project
            .shader(source.clone())
            .with(|it| it.stage = Some(Stage::Compute));
        shader.fails_with(&["--> src/lib.rs:41:15", "41 | void main() { nope; }"]);
        shader
            .with(|it| it.invoking_file = None)
            .fails_with(&["--> the inline shader:2:15"]);
    }
}

#[test]
fn each_mistake_is_shown_and_what_follows_from_it_is_not() {
    let source = "#version 450\nvoid main() {\n    float x = y + z;\n    int q = vec3(1);\n    x = w.size * 2.0;\n}\n";
    for project in with_glsl_compilers() {
        let errors = project.file("x.comp", source).errors();
        let expected = [
            ["`y`", ":3:15"],
            ["`z`", ":3:19"],
            ["from 'const 3-component", ":4:11"],
            ["`w`", ":5:9"],
        ];
        assert_eq!(errors.len(), expected.len(), "{errors:#?}");
        errors
            .iter()
            .zip(expected)
            .for_each(|(error, parts)| assert_has(error, &parts));
    }
}

#[test]
fn a_flood_of_errors_is_cut_short() {
    let lines: String = (0..100).map(|i| format!("int a{i} = b{i};\n")).collect();
    let errors = Project::new()
        .file("x.comp", format!("#version 450\n{lines}"))
        .errors();
    assert_eq!(errors.len(), limits::SHOWN_ERRORS);
    assert_has(errors.last().unwrap(), &["there are more"]);
}

#[test]
fn common_slips_are_one_error_each() {
    let slips: [(&str, &[&str]); 8] = [
        (
            "void main() {\n int a = 1\n int b;\n}",
            &["x.comp:4:2", "the line before it may lack its `;`"],
        ),
        ("#if 1\nvoid main() {}", &["missing #endif", "--> x.comp:3"]),
        (
            "#if 1\n#error no can do\n#endif\nvoid main() { LACKING; }",
            &["no can do", "--> x.comp:3"],
        ),
        ("/* open\nvoid main() {}", &["End of input in comment"]),
        ("void mian() {}", &["x.comp", "entry point"]),
        (
            "void f();\nvoid main() { f(); }",
            &["No function definition (body) found: f"],
        ),
        ("void main() { int\u{A0}a; }", &["U+00A0", "x.comp:2:18"]),
        (
            "#line 70\nvoid main() { nope; }",
            &["`nope`", "line 70 of x.comp"],
        ),
    ];
    for project in with_glsl_compilers() {
        for (code, parts) in slips {
            project
                .file("x.comp", format!("#version 450\n{code}"))
                .fails_with(parts);
        }
    }
}

#[test]
fn a_missing_include_is_the_only_error_and_lists_the_places_tried() {
    for project in with_glsl_compilers() {
        let shader = project
            .write("lib/valve.glsl", "")
            .file("shaders/x.comp", USES_VALUE)
            .include("lib");
        shader.fails_with(&[
            "cannot find `value.glsl`",
            "--> shaders/x.comp:2:1",
            "tried shaders/value.glsl",
            "tried lib/value.glsl",
            "did you mean lib/valve.glsl?",
        ]);
    }
}

#[test]
fn a_feature_that_needs_a_newer_target_says_which() {
    let subgroups = "#version 450\n#extension GL_KHR_shader_subgroup_basic : require\nvoid main() { subgroupBarrier(); }\n";
    let rays = "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}\n";
    for project in with_glsl_compilers() {
        let shader = project.file("x.comp", subgroups);
        shader.fails_with(&["help: set `vulkan_version: \"1.1\"`"]);
        shader
            .with(|it| it.vulkan_version = Some(VulkanVersion::V1_1))
            .words();
        let pinned = shader.with(|it| it.spirv_version = Some(SpirvVersion::V1_1));
        assert_eq!(
            pinned.outcome().result.unwrap_err()[0].blame(),
            Blame::SpirvVersion
        );

        let shader = project
            .file("x.rgen", rays)
            .with(|it| it.vulkan_version = Some(VulkanVersion::V1_0));
        shader.fails_with(&["help: set `vulkan_version: \"1.2\"`"]);
    }
}

#[test]
fn a_warning_comes_once_with_its_place() {
    let source = "#version 450\n#extension GL_NO_such : enable\nvoid main() {}\n";
    for project in with_glsl_compilers() {
        let warnings = project
            .file("x.comp", source)
            .with(|it| it.debug = true)
            .compiled()
            .warnings;
        assert_eq!(warnings.len(), 1, "{warnings:#?}");
        assert_has(&warnings[0], &["not supported: GL_NO_such", "x.comp:2:12"]);
    }
}

#[test]
fn a_quoted_line_is_short_and_cannot_steer_the_terminal() {
    let padding = "é".repeat(5000);
    let source = format!(
        "#version 450\n/* {padding} */ int a = nope; // \u{1B}[2J \u{202E} {padding}\nvoid main() {{}}"
    );
    let error = Project::new().file("x.comp", source).errors().remove(0);
    assert_has(&error, &["x.comp:2:5016"]);
    assert!(
        error.len() < 800 && !error.contains(['\u{1B}', '\u{202E}']),
        "{error}"
    );
}
