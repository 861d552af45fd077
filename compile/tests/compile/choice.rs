//! Which compiler runs, and what is said when none can or one misbehaves.

use spirv_inlay_compile::Stage;

use crate::project::{EMPTY, Project};

fn without_programs() -> Project {
    let mut project = Project::new();
    for name in [
        "PATH",
        "VULKAN_SDK",
        "INLAY_GLSLC",
        "INLAY_SLANGC",
        "INLAY_COMPILER",
    ] {
        project.set(name, "");
    }
    project
}

#[test]
fn without_a_compiler_the_error_lists_the_ways_to_get_one() {
    let mut project = without_programs();
    project.file("x.comp", EMPTY).words();
    project.file("x.slang", "void f() {}").fails_with(&[
        "there is no compiler for x.slang, which is Slang",
        "install `slangc`",
        "INLAY_STORE=write",
    ]);
    project
        .set("INLAY_COMPILER", "none")
        .path("x.comp")
        .fails_with(&[
            "`INLAY_COMPILER` is `none`",
            "to `INLAY_COMPILER`, or unset it",
            "shaderc",
            "glslang",
            "install `glslc`",
            "INLAY_STORE=write",
        ]);
}

#[cfg(built_in_glslang)]
#[test]
fn what_glslang_cannot_do_is_blamed_on_its_option() {
    use spirv_inlay_compile::{Blame, Optimize};
    let project = without_programs();
    let optimized = project
        .file("x.comp", EMPTY)
        .with(|it| it.optimize = Some(Optimize::Size));
    optimized.fails_with(&[
        "glslang has no optimizer",
        "`shaderc` feature",
        "install `glslc`",
    ]);
    assert_eq!(
        optimized.outcome().result.unwrap_err()[0].blame(),
        Blame::Optimize
    );
    project
        .file("x.comp.hlsl", "void main() {}")
        .fails_with(&["glslang compiles only GLSL", "install `slangc`"]);
}

#[test]
fn a_wrong_variable_is_named() {
    let mut project = Project::new();
    let compile = |project: &Project, parts| {
        project
            .inline(EMPTY)
            .with(|it| it.stage = Some(Stage::Compute))
            .fails_with(parts);
    };
    compile(
        project.set("INLAY_COMPILER", "/usr/bin/glslc"),
        &["names no compiler", "INLAY_GLSLC"],
    );
    compile(
        project
            .set("INLAY_COMPILER", "glslc")
            .set("INLAY_GLSLC", "no/such"),
        &["`INLAY_GLSLC` is `no/such`, which is no program"],
    );
    compile(
        project.set("INLAY_STORE", "1"),
        &["`INLAY_STORE` is `1`", "`write` or `check`"],
    );
}

#[cfg(unix)]
mod programs {
    use spirv_inlay_compile::VulkanVersion;

    use super::*;
    use crate::project::{bytes, fixture};

    #[test]
    fn a_program_is_found_by_its_variable_then_on_path_then_in_the_sdk() {
        let mut project = without_programs();
        for name in ["named", "path/glslc", "sdk/bin/glslc"] {
            project.link(name, fixture("mock-compiler"));
            project.write(&format!("{name}.sh"), format!("echo 'I am {name}'; exit 1"));
        }
        let path = project.dir.join("path");
        project.write("x.comp", EMPTY);
        project.set("INLAY_COMPILER", "slangc, glslc");
        for (variable, value, name) in [
            ("VULKAN_SDK", "sdk", "sdk/bin/glslc"),
            ("PATH", "path", "sdk/bin/glslc"),
            ("PATH", path.to_str().unwrap(), "path/glslc"),
            ("INLAY_GLSLC", "./named", "named"),
        ] {
            project
                .set(variable, value)
                .path("x.comp")
                .fails_with(&["glslc cannot compile x.comp", &format!("I am {name}")]);
        }
    }

    #[test]
    fn an_older_version_than_was_asked_for_is_an_error() {
        let mut project = Project::new();
        let words = project.file("x.comp", EMPTY).words();
        project.write("glslc.spv", bytes(&words));
        let shader = project
            .mock_glslc("for last; do :; done; cp \"$0.spv\" \"$last\"")
            .path("x.comp");
        assert_eq!(shader.words(), words);
        shader
            .with(|it| it.vulkan_version = Some(VulkanVersion::V1_2))
            .fails_with(&[
                "glslc gave SPIR-V 1.0, but 1.5 was asked for",
                "update glslc",
            ]);
    }

    #[test]
    fn a_program_that_misbehaves_gives_an_error_and_leaves_no_files() {
        let mut project = Project::new();
        project.write("x.comp", EMPTY).write("temp/other", "");
        project.set("TMPDIR", "temp");
        for (commands, said) in [
            ("kill -KILL $$", "glslc crashed"),
            ("exit 3", "exit status: 3"),
            ("exit 0", "glslc gave no module"),
            (
                "for last; do :; done; echo hello > \"$last\"",
                "the output of glslc is text",
            ),
            (
                "printf 'x.comp:99999: error: \\377\\033[2J'; exit 1",
                "\u{FFFD}\u{FFFD}[2J",
            ),
        ] {
            project
                .mock_glslc(commands)
                .path("x.comp")
                .fails_with(&[said]);
        }
        assert_eq!(
            std::fs::read_dir(project.dir.join("temp")).unwrap().count(),
            1
        );
    }
}
