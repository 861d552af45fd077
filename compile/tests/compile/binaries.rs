//! `.spv` files, whole and damaged.

use spirv_inlay_compile::{Language, Source};

use crate::project::{Project, USES_VALUE, bytes};

fn module(project: &Project) -> Vec<u32> {
    project.set_value(10).file("x.comp", USES_VALUE).words()
}

#[test]
fn a_binary_needs_no_compiler_and_may_have_any_name_or_byte_order() {
    let mut project = Project::new();
    let words = module(&project);
    project.set("INLAY_COMPILER", "none");
    let swapped: Vec<_> = words.iter().map(|word| word.swap_bytes()).collect();
    for (name, content) in [
        ("x.spv", &words),
        ("X.COMP.SPV", &swapped),
        ("x.bin", &words),
    ] {
        let shader = project.file(name, bytes(content));
        assert_eq!(
            (shader.words(), shader.files()),
            (words.clone(), vec![name.to_owned()])
        );
    }
    let shader = project.shader(Source::Bytes("x.bin".to_owned()));
    assert_eq!(shader.compiled().language, None);
    assert_eq!(
        shader
            .with(|it| it.language = Some(Language::Hlsl))
            .compiled()
            .language,
        Some(Language::Hlsl)
    );
}

#[test]
fn damage_is_named_by_its_cause() {
    let project = Project::new();
    let whole = bytes(&module(&project));
    let with_crlf = whole.iter().flat_map(|&byte| {
        if byte == b'\n' {
            vec![b'\r', byte]
        } else {
            vec![byte]
        }
    });
    let redirected = [0xFF, 0xFE]
        .into_iter()
        .chain(whole.iter().flat_map(|&byte| [byte, 0]));
    let damaged: [(Vec<u8>, &str); 10] = [
        (Vec::new(), "x.spv is empty"),
        (with_crlf.collect(), "damaged by line-ending conversion"),
        ([&whole[..], b"\n"].concat(), "stray bytes"),
        ([&whole[..], &[0; 8]].concat(), "empty instruction"),
        (redirected.collect(), "saved as text"),
        (
            b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n".into(),
            "Git LFS pointer",
        ),
        (USES_VALUE.into(), "is text, not a SPIR-V binary"),
        (
            b"; SPIR-V\nOpCapability Shader\n".into(),
            "holds SPIR-V assembly",
        ),
        (b"DXBC\0\0\0\0".into(), "Direct3D"),
        (b"\x89PNG\r\n\x1A\n".into(), "magic number"),
    ];
    for (content, cause) in damaged {
        let shader = project.file("x.spv", content);
        shader.fails_with(&[cause]);
        assert_eq!(shader.files(), ["x.spv"]);
    }
}

#[test]
fn a_module_that_is_cut_anywhere_is_cut_short() {
    let project = Project::new();
    let whole = bytes(&module(&project));
    for length in 1..whole.len() {
        project
            .file("x.spv", &whole[..length])
            .fails_with(&["x.spv is cut short"]);
    }
}
