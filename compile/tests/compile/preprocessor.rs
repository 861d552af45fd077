//! Every GLSL compiler of ours gives what plain `glslc` gives for the same files.

use std::process::Command;

use crate::project::{Project, with_glsl_compilers};

/// `$` stands for a store of the value after it, up to the `;`.
const FILES: [(&str, &str); 9] = [
    (
        "dead-once.h",
        "#ifdef __cplusplus\n#pragma once\n#endif\n$ 1;",
    ),
    (
        "guarded.h",
        "#ifndef GUARD\n#define GUARD\n$ 2;\n#else\n$ 3;\n#endif\n",
    ),
    ("line.h", "\n\n$ __LINE__;\n#line 500\n$ __LINE__;"),
    (
        "sub/outer.h",
        "#include \"line.h\"\n#include \"../line.h\"\n$ __LINE__;\n",
    ),
    ("sub/line.h", "$ 40 + __LINE__; // no line feed"),
    (
        "count.h",
        "#if !defined(A)\n#define A\n#elif !defined(B)\n#define B\n#elif !defined(C)\n#define C\n#else\n#define DONE\n#endif\n#ifndef DONE\n#include \"count.h\"\n#endif\n$ 7;\n",
    ),
    ("template.h", "$ ITEM(3);\n#undef ITEM\n"),
    ("empty.h", ""),
    ("lib/angled.h", "#define ANGLED 9\n"),
];

/// Each stands in `main`, and is compiled with `-DGIVEN=5 -DTWICE(x)=(2*(x)) -Ilib`.
const ACCEPTED: &[&str] = &[
    "#define ONE 1\n#define HALF 0.5\n$ ONE.xxx.y; $ int(HALF.xx.y * 8.);",
    "#undef GIVEN\nint GIVEN = 8; $ GIVEN;\n#undef VULKAN\nint VULKAN = 4; $ VULKAN;",
    "#undef TWICE\n#define TWICE(x) x\n$ TWICE(GIVEN);",
    "int x = 1;\n#define x (x + 10)\n$ x;\n#define A B\n#define B A\nint A = 2; $ A;",
    "#define NEG -1\n#define PLUS +\n#define NONE\n$ 2 -NEG; $ 3 PLUS+4; $ -NONE-5;",
    "#define JOIN(a, b) a ## b\n#define LATE(a, b) JOIN(a, b)\nint v5 = 6; $ LATE(v, GIVEN); v5 JOIN(+, =) 1; $ v5;",
    "#define F(a) a * 3\n#define G F\n#define CALL(f, a) f(a)\n$ G(2); $ CALL(G, CALL(F, 1)); int F = 4; $ F;",
    "#define SUM(a, b) a + b\n$ SUM(ivec2(1, 2).y,\n 3 /* , */\n); $ __LINE__;",
    "#define LONG 1 + \\\n 2\n$ LONG; // hidden \\\n$ 99;\n$ __LINE__;",
    "#if GIVEN * 2 == 0xA && !defined NOPE && defined(GIVEN) && 010 == 8\n$ 1;\n#elif 1\n$ 2;\n#else\n$ 3;\n#endif",
    "#if -7 / 2 == -3 && -7 % 2 == -1 && (1 << 4 | 1) == 17 && ~0 < 0 && UNDEFINED == 0\n$ 1;\n#endif\n$ 2;",
    "#if 0\nit's open (((\n#include \"absent.h\"\n#error no\n#pragma shader_stage(vertex)\n#bogus\n#if 1\n#endif\n#endif\n$ 1;",
    "#ifdef GL_EXT_not_in_this_compiler\n$ 1;\n#endif\n#ifdef GL_EXT_scalar_block_layout\n$ 2;\n#endif\n#ifdef GL_COMPUTE_SHADER\n$ 3;\n#endif\n#ifdef GL_VERTEX_SHADER\n$ 4;\n#endif",
    "$ __VERSION__; $ VULKAN; $ GL_core_profile; $ GL_GOOGLE_include_directive;",
    "  #  define SPACED 1\n/* a */ #/* b */define /* c\n */ NOTED 2 // d\n#\n$ SPACED + NOTED;",
    "#include \"dead-once.h\"\n#include \"dead-once.h\"",
    "#include \"guarded.h\"\n#if 0\n#include \"line.h\"\n#endif\n# include \"guarded.h\" // again\n#include \"empty.h\"",
    "#include \"sub/outer.h\"\n$ __LINE__;\n#line 100\n#include \"line.h\" /* a\n b */\n$ __LINE__;",
    "#line 7 \"other.glsl\"\n#include \"line.h\"\n$ __LINE__;\n#line 0\n#include \"line.h\"\n$ __LINE__;",
    "#include \"count.h\"",
    "#define ITEM(a) a + 1\n#include \"template.h\"\n#define ITEM(a) a * 5\n#include \"template.h\"",
    "#include <angled.h>\n$ ANGLED;\n// #include \"absent.h\"\n/*\n#include \"absent.h\"\n*/",
    "#pragma optimize(off)\n#pragma unknown words\n#define SAME 1\n#define SAME 1\n$ SAME; // größe",
    "$ gl_MaxDrawBuffers; $ gl_MaxVertexAttribs; $ gl_MaxTextureImageUnits; $ gl_MaxVertexTextureImageUnits;
     $ gl_MaxFragmentUniformComponents; $ gl_MaxVertexUniformVectors; $ gl_MaxVaryingVectors;
     $ gl_MaxFragmentUniformVectors; $ gl_MaxComputeUniformComponents; $ gl_MaxGeometryUniformComponents;
     $ gl_MaxGeometryVaryingComponents; $ gl_MaxTessControlOutputComponents; $ gl_MaxTessPatchComponents;
     $ gl_MaxTessControlTextureImageUnits; $ gl_MaxFragmentAtomicCounterBuffers; $ gl_MaxAtomicCounterBufferSize;
     $ gl_MaxComputeWorkGroupSize.z; $ gl_MaxClipDistances; $ gl_MaxPatchVertices; $ gl_MinProgramTexelOffset;",
];

const REFUSED: &[&str] = &[
    "#error stop",
    "#if 1\n$ 1;",
    "#define GIVEN 6",
    "#define GL_MINE 1",
    "#if 1 / 0\n#endif",
    "$ TWICE(1, 2);",
    "#undef GIVEN\n$ GIVEN;",
    "#define LESS <\n$ 1 LESS< 2;",
    "#include \"absent.h\"",
    "#include \"empty.h\" more",
    "#define NAME \"empty.h\"\n#include NAME",
    "$ größe;",
];

/// The constants and the code of a module, without ids. Releases of glslang agree on these.
fn meaning(words: &[u32]) -> Vec<(u32, Option<u32>)> {
    const CONSTANT: u32 = 43;
    const STORE: u32 = 62;
    let (mut rest, mut constants, mut meaning) = (&words[5..], Vec::new(), Vec::new());
    while let [first, ..] = *rest {
        let instruction;
        (instruction, rest) = rest.split_at(first as usize >> 16);
        match (first & 0xFFFF, instruction) {
            (CONSTANT, &[_, _, id, value]) => constants.push((id, value)),
            // Stores, and arithmetic.
            (opcode @ (STORE | 126..=139), [.., last]) => {
                let constant = constants.iter().find(|(id, _)| id == last);
                meaning.push((opcode, constant.map(|(_, value)| *value)));
            }
            _ => {}
        }
    }
    meaning
}

fn write(project: &Project, body: &str) {
    let stores = |text: &str| text.replace('$', "result =");
    for (name, text) in FILES {
        project.write(name, stores(text));
    }
    let start = "#version 450\nlayout(binding = 0) buffer Data { int result; };\nvoid main() {";
    project.write("x.comp", stores(&format!("{start}\n{body}\n}}\n")));
}

fn plain_glslc(project: &Project) -> Option<Vec<u32>> {
    let output = Command::new(std::env::var_os("INLAY_GLSLC").unwrap_or("glslc".into()))
        .args([
            "-DGIVEN=5",
            "-DTWICE(x)=(2*(x))",
            "-Ilib",
            "x.comp",
            "-o",
            "-",
        ])
        .current_dir(&project.dir)
        .output()
        .unwrap();
    let words = output
        .stdout
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u32::from_ne_bytes);
    output.status.success().then(|| words.collect())
}

fn compare(cases: &[&str], is_valid: bool) {
    let projects = with_glsl_compilers();
    for body in cases {
        projects.iter().for_each(|project| write(project, body));
        let expected = plain_glslc(&projects[0]).map(|words| meaning(&words));
        assert_eq!(
            expected.as_ref().is_some_and(|it| !it.is_empty()),
            is_valid,
            "{body}"
        );
        for project in &projects {
            let shader = project.path("x.comp").include("lib");
            let shader = shader.define("GIVEN", "5").define("TWICE(x)", "(2*(x))");
            match &expected {
                Some(expected) => assert_eq!(meaning(&shader.words()), *expected, "{body}"),
                None => assert!(!shader.errors()[0].contains("crashed"), "{body}"),
            }
        }
    }
}

#[test]
fn what_glslc_accepts_has_the_same_meaning() {
    compare(ACCEPTED, true);
}

#[test]
fn what_glslc_refuses_is_refused() {
    compare(REFUSED, false);
}
