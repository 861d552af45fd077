//! Files as people save them give the words of clean ones.

use crate::project::{EMPTY, Project, USES_VALUE, with_glsl_compilers};

const VALUE: &str = "// Größe\n#define VALUE \\\n    7\n";

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn ways_to_save(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{crlf}");
    vec![
        ("BOM", marked.clone().into()),
        ("CRLF", crlf.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("CRLF twice", text.replace('\n', "\r\r\n").into()),
        ("UTF-16 LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&marked, u16::to_be_bytes)),
        ("Latin-1", text.chars().map(|c| c as u8).collect()),
        ("no final newline", text.trim_end().into()),
        ("Ctrl-Z", format!("{text}\u{1A}").into()),
        (
            "comments first",
            format!("\n/* ©\n #version 100 */ // 版权\n\n  {text}").into(),
        ),
        ("spaced directives", text.replace('#', "\t# ").into()),
    ]
}

fn clean_words(project: &Project) -> Vec<u32> {
    project
        .write("value.glsl", VALUE)
        .file("clean.comp", USES_VALUE)
        .words()
}

#[test]
fn encodings_and_line_endings_make_no_difference() {
    for project in with_glsl_compilers() {
        let clean = clean_words(&project);
        for ((way, main), (_, value)) in ways_to_save(USES_VALUE)
            .into_iter()
            .zip(ways_to_save(VALUE))
        {
            assert_eq!(
                project
                    .write("value.glsl", value)
                    .file("x.comp", main)
                    .words(),
                clean,
                "{way}"
            );
        }
    }
}

#[test]
fn errors_keep_their_line_and_column() {
    let project = Project::new();
    for (way, source) in ways_to_save("#version 450\n\n/* ü */ int a = nope;\nvoid main() {}\n") {
        let place = if way == "comments first" {
            "x.comp:7:17"
        } else {
            "x.comp:3:17"
        };
        project.file("x.comp", source).fails_with(&[place]);
    }
}

#[test]
fn text_that_cannot_be_decoded_is_refused_where_it_matters() {
    let latin_1 = |text: &str| Vec::from_iter(text.chars().map(|c| c as u8));
    let prints = "#version 450\n#extension GL_EXT_debug_printf : require\n\
                  void main() { debugPrintfEXT(\"Größe\"); } // ä\n";
    let project = Project::new();
    project
        .file("x.comp", latin_1(prints))
        .fails_with(&["not saved as UTF-8", "x.comp:3:33"]);
    project
        .write("größe.glsl", VALUE)
        .write("value.glsl", latin_1("#include \"größe.glsl\""))
        .file("x.comp", USES_VALUE)
        .fails_with(&["not saved as UTF-8", "value.glsl:1:13"]);
    Project::new()
        .set("INLAY_COMPILER", "naga")
        .file("x.wgsl", latin_1("const a = 1; // ä"))
        .fails_with(&["not saved as UTF-8", "x.wgsl:1:17"]);
    project
        .file("x.comp", utf16(EMPTY, u16::to_le_bytes))
        .fails_with(&["UTF-16 without a byte order mark, save it as UTF-8"]);
}

#[test]
fn a_string_outside_ascii_arrives_whole_or_the_compiler_is_named() {
    for text in ["Größe", "Grüne Wiese"] {
        let source = format!(
            "#version 450\n#extension GL_EXT_debug_printf : require\n\
             void main() {{ debugPrintfEXT(\"{text}\"); }}\n"
        );
        for project in with_glsl_compilers() {
            let shader = project.file("x.comp", &source);
            // The built-in glslang is recent enough.
            if cfg!(feature = "test-glslc") && shader.outcome().result.is_err() {
                shader.fails_with(&["has garbled text that is not ASCII", "help: update "]);
                continue;
            }
            let words = shader.words();
            assert!(String::from_utf8_lossy(bytemuck::cast_slice(&words)).contains(text));
        }
    }
}

#[test]
fn what_copying_from_a_page_or_a_terminal_adds_is_named() {
    let project = Project::new();
    project
        .file("x.comp", format!("// é\n\u{200B}{EMPTY}"))
        .fails_with(&["U+200B stands before `#version`, in line 2"]);
    project
        .file("x.comp", format!("\u{1B}[32m\n{EMPTY}"))
        .fails_with(&["U+001B stands before `#version`"]);
    project
        .file("x.comp", format!("{EMPTY}\u{1B}[0m"))
        .fails_with(&["U+001B", "x.comp:3:1"]);
}

#[test]
fn any_file_name_will_do() {
    let names = [
        "X.COMP",
        "x.comp.glsl",
        "x.glsl.comp",
        "a.vert.comp",
        "my shaders/größe 日本.comp",
        "-o.comp",
        "@args.comp",
        "$(x);'%d.comp",
    ];
    for project in with_glsl_compilers() {
        let clean = clean_words(&project);
        for name in names {
            assert_eq!(
                project.file(name, USES_VALUE).include(".").words(),
                clean,
                "{name}"
            );
        }
    }
}

#[test]
fn a_pragma_can_give_the_stage() {
    let pragma = "#pragma shader_stage(compute)\n";
    for project in with_glsl_compilers() {
        let clean = clean_words(&project);
        for source in [
            format!("{pragma}{USES_VALUE}"),
            format!("{USES_VALUE}{pragma}"),
        ] {
            assert_eq!(project.file("x.glsl", source).words(), clean);
        }
    }
    let project = Project::new();
    project
        .file("x.glsl", format!("{EMPTY}#pragma shader_stage(kernel)"))
        .fails_with(&["names no stage"]);
    project
        .file(
            "x.glsl",
            format!("{EMPTY}{pragma}#pragma shader_stage(vertex)"),
        )
        .fails_with(&["several stages"]);
}

#[test]
fn includes_may_have_backslashes_odd_letters_and_lie_in_another_crate() {
    for mut project in with_glsl_compilers() {
        let clean = clean_words(&project);
        project.write("common/new tests/größe.glsl", VALUE);
        project.set("CARGO_MANIFEST_DIR", "game");
        for written in [
            r"..\common\new tests\größe.glsl",
            r"..\\common\\new tests\\größe.glsl",
            "größe.glsl",
        ] {
            project.write("game/x.comp", USES_VALUE.replace("value.glsl", written));
            let shader = project.path("x.comp").include("../common/new tests");
            assert_eq!(shader.words(), clean, "{written}");
            assert_eq!(
                shader.files(),
                ["game/x.comp", "common/new tests/größe.glsl"]
            );
        }
    }
}

#[test]
fn pragma_once_and_guards_hold_through_diamonds_and_cycles() {
    let source = "#version 450\n#include \"a.glsl\"\n#include \"b.glsl\"\n#include \"./a.glsl\"\nvoid main() { a(); b(); }\n";
    for project in with_glsl_compilers() {
        let words = [
            "#pragma once\nBODY",
            "#ifndef NAME_H\n#define NAME_H\nBODY\n#endif",
        ]
        .map(|frame| {
            for (name, other) in [("a", "b"), ("b", "a")] {
                let body = format!("#include \"{other}.glsl\"\nvoid {name}() {{}}");
                project.write(
                    &format!("{name}.glsl"),
                    frame.replace("NAME", name).replace("BODY", &body),
                );
            }
            project.file("x.comp", source).compiled()
        });
        assert_eq!(words[0].words, words[1].words);
        assert!(words[0].warnings.is_empty());

        project.write("back.glsl", "#include \"y.comp\"\n");
        project
            .file(
                "y.comp",
                format!("#pragma once\n{EMPTY}#include \"back.glsl\"\n"),
            )
            .words();
    }
}

#[cfg(unix)]
#[test]
fn symlinks_are_followed() {
    for project in with_glsl_compilers() {
        let clean = clean_words(&project);
        project.link("game/x.comp", "../clean.comp");
        assert_eq!(project.path("game/x.comp").words(), clean);

        project
            .write("once.glsl", "#pragma once\nvoid f() {}")
            .link("alias.glsl", "once.glsl");
        project
            .file(
                "y.comp",
                format!("{EMPTY}#include \"once.glsl\"\n#include \"alias.glsl\"\n"),
            )
            .words();

        project
            .write("deep/er/z.comp", USES_VALUE.replace("value", "../near"))
            .write("deep/near.glsl", VALUE);
        assert_eq!(
            project
                .link("short", "deep/er")
                .path("short/z.comp")
                .words(),
            clean
        );

        project
            .link("loop.comp", "loop.comp")
            .path("loop.comp")
            .fails_with(&["a link that leads nowhere"]);
    }
}

#[test]
fn pragma_once_counts_only_where_the_preprocessor_reaches_it() {
    let source = "#version 450\n#include \"a.glsl\"\n#include \"a.glsl\"\nvoid main() {}\n";
    for project in with_glsl_compilers() {
        project.write("a.glsl", "#ifdef ONCE\n#pragma once\n#endif\nfloat a;");
        let shader = project.file("x.comp", source);
        shader.define("ONCE", "1").words();
        shader.fails_with(&["redefinition", "a.glsl:4"]);
    }
}
