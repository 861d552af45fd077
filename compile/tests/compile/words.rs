//! What `optimize` and `debug` do to the words, and what never gets into them.

use spirv_inlay_compile::Optimize;

use crate::project::{USES_VALUE, text, with_glsl_compilers};

#[test]
fn the_words_are_the_same_in_any_folder() {
    for project in with_glsl_compilers() {
        project
            .write("lib/value.glsl", "#define VALUE 1\n")
            .write("shaders/x.comp", USES_VALUE);
        let moved = project.moved();
        for debug in [false, true] {
            let [here, there] = [&project, &moved].map(|project| {
                let absolute = project.dir.join("shaders/x.comp");
                let shader = project.path(absolute.to_str().unwrap());
                shader
                    .include(project.dir.join("lib").to_str().unwrap())
                    .with(|it| it.debug = debug)
                    .words()
            });
            assert_eq!(here, there);
            assert!(!text(&here).contains(env!("CARGO_TARGET_TMPDIR")));
        }
    }
}

#[test]
fn debug_embeds_the_source_and_leaves_the_reference_plain() {
    for project in with_glsl_compilers() {
        let shader = project.set_value(1).file("x.comp", USES_VALUE);
        let compiled = shader.with(|it| it.debug = true).compiled();
        assert!(text(&compiled.words).contains("result = VALUE;"));
        assert!(!text(&shader.words()).contains("x.comp"));
        assert_eq!(compiled.reference, Some(shader.words()));
    }
}

#[cfg(any(feature = "shaderc", feature = "test-glslc"))]
#[test]
fn what_the_optimizer_removes_stays_in_the_reference() {
    let source = format!("{USES_VALUE}layout(binding = 1) uniform sampler2D unused;\n");
    for project in crate::project::with_compilers(&["shaderc", "glslc"]) {
        let shader = project.set_value(1).file("x.comp", &source);
        assert_eq!(shader.interface().resources.len(), 2);
        for aim in [Optimize::Performance, Optimize::Size] {
            let optimized = shader.with(|it| it.optimize = Some(aim));
            assert_eq!(optimized.interface().resources.len(), 1);
            assert_eq!(optimized.compiled().reference, Some(shader.words()));
        }
    }
}

#[test]
fn a_binary_is_not_optimized_and_says_so() {
    let project = crate::project::Project::new();
    let words = project.set_value(1).file("x.comp", USES_VALUE).words();
    let binary = project.file("x.spv", crate::project::bytes(&words));
    let compiled = binary
        .with(|it| it.optimize = Some(Optimize::Size))
        .compiled();
    assert_eq!(compiled.words, words);
    assert_eq!(
        compiled.warnings,
        ["`optimize` has no effect on x.spv, which is SPIR-V already"]
    );
}
