//! Source that would crash or stall a linked compiler is refused, and ordinary source never is.

use std::fmt::Write;

use spirv_inlay_compile::limits;

use crate::project::{EMPTY, Project, Shader, with_glsl_compilers};

const HEADER: &str = "#version 450\nlayout(binding = 0) buffer Data { float x; };\n";

fn with_main<'a>(project: &'a Project, before: &str, body: &str) -> Shader<'a> {
    project.file(
        "x.comp",
        format!("{HEADER}{before}\nvoid main() {{\n{body}\n}}\n"),
    )
}

fn repeat(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn sum(terms: usize) -> String {
    format!("x = x{};", " + x".repeat(terms - 1))
}

fn doubling_structs(levels: usize) -> String {
    let structs = repeat(levels, |i| {
        format!("struct S{} {{ S{i} a; S{i} b; }};\n", i + 1)
    });
    format!(
        "struct S0 {{ float a; }};\n{structs}layout(binding = 1) buffer Big {{ S{levels} s; }};"
    )
}

#[test]
fn an_include_cycle_is_one_error() {
    for project in with_glsl_compilers() {
        project
            .write("a.glsl", "#include \"b.glsl\"")
            .write("b.glsl", "\n#include \"a.glsl\"");
        with_main(&project, "#include \"a.glsl\"", "").fails_with(&[
            "`a.glsl` includes itself without end",
            "--> b.glsl:2:1",
            "included from a.glsl:1",
        ]);
    }
    let project = Project::new();
    let everything = repeat(12, |i| format!("#include \"{i}.glsl\"\n"));
    (0..12).for_each(|i| _ = project.write(&format!("{i}.glsl"), &everything));
    with_main(&project, &everything, "").fails_with(&["includes itself without end"]);
}

#[test]
fn includes_that_go_too_deep_or_double_are_refused() {
    let project = Project::new();
    let chain = |length: usize, times: usize| {
        for i in 0..length {
            let includes = format!("#include \"{}.glsl\"\n", i + 1).repeat(times);
            project.write(&format!("{i}.glsl"), format!("#if 1\n{includes}#endif"));
        }
        with_main(
            project.write(&format!("{length}.glsl"), ""),
            "#include \"0.glsl\"",
            "",
        )
    };
    chain(limits::INCLUDE_DEPTH - 1, 1).words();
    chain(limits::INCLUDE_DEPTH, 1).fails_with(&["nested more than 64 deep"]);
    chain(40, 2).fails_with(&["included more than 65536 times"]);
}

#[test]
fn a_long_expression_is_refused_however_it_is_made() {
    let project = Project::new();
    with_main(&project, "", &sum(50_000))
        .fails_with(&["more than 8192 operators", "--> x.comp:5:"]);
    project.write("sum.glsl", format!("\n\n{}", sum(50_000)));
    with_main(&project, "", "#include \"sum.glsl\"")
        .fails_with(&["8192 operators", "--> sum.glsl:3:"]);
    let doubled = repeat(16, |i| format!("#define T{} T{i} + T{i}\n", i + 1));
    for (before, body) in [
        (format!("#define T0 x\n{doubled}"), "x = T16;".to_owned()),
        (
            format!(
                "#if VULKAN >= 100\n#define T {}\n#else\n#define T\n#endif",
                sum(50_000)
            ),
            "T".to_owned(),
        ),
        (
            format!("#if {}1\n#endif", "!".repeat(50_000)),
            String::new(),
        ),
        (String::new(), format!("x{};", ", x".repeat(50_000))),
        (String::new(), format!("x = x{};", ".x".repeat(50_000))),
    ] {
        with_main(&project, &before, &body).fails_with(&["more than 8192 operators"]);
    }
}

#[test]
fn deep_nesting_is_refused() {
    let project = Project::new();
    let nested = |open: &str, close: &str| format!("{}x{}", open.repeat(5000), close.repeat(5000));
    with_main(&project, "", &format!("{};", nested("(", ")"))).fails_with(&["brackets are nested"]);
    with_main(
        &project,
        "#define F(a) a",
        &format!("{};", nested("F(", ")")),
    )
    .fails_with(&["macros are nested"]);
    with_main(&project, "", &"if (x > 0) x = 1; else ".repeat(5000))
        .fails_with(&["more than 1024 `else if`"]);
    let structs = repeat(300, |i| format!("struct S{} {{ S{i} a; }};\n", i + 1));
    with_main(&project, &format!("struct S0 {{ int a; }};\n{structs}"), "")
        .fails_with(&["structs are nested more than 255 deep"]);
}

#[test]
fn what_doubles_at_each_level_is_refused() {
    with_main(&Project::new(), &doubling_structs(30), "").fails_with(&[
        "more than 65536 members",
        "hold repeated structs in an array",
    ]);
    let macros = repeat(40, |i| format!("#define M{} M{i} M{i}\n", i + 1));
    with_main(
        &Project::new(),
        &format!("#define M0 x = 1;\n{macros}"),
        "M40",
    )
    .fails_with(&["expands to more than"]);
}

#[test]
fn files_past_the_size_limits_are_not_read() {
    let project = Project::new();
    let sparse = |name: &str, length: u64| {
        std::fs::File::create(project.dir.join(name))
            .unwrap()
            .set_len(length)
            .unwrap();
    };
    sparse("big.comp", limits::SOURCE_BYTES + 1);
    project
        .path("big.comp")
        .fails_with(&["the limit is 16 MiB"]);
    with_main(&project, "#include \"big.comp\"", "")
        .fails_with(&["the limit is 16 MiB", "x.comp:3:1"]);
    sparse("big.spv", limits::MODULE_BYTES + 4);
    project.path("big.spv").fails_with(&["the limit is 64 MiB"]);

    let half = format!("//{}", "-".repeat(limits::SOURCE_BYTES as usize / 2));
    project.write("a.glsl", &half).write("b.glsl", &half);
    with_main(&project, "#include \"a.glsl\"\n#include \"b.glsl\"", "")
        .fails_with(&["more than 16 MiB of source"]);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_not_waited_for() {
    let project = Project::new();
    let made = std::process::Command::new("mkfifo")
        .arg(project.dir.join("pipe.comp"))
        .status();
    assert!(made.unwrap().success());
    project
        .path("pipe.comp")
        .fails_with(&["not a regular file"]);
}

#[test]
fn what_is_just_within_the_limits_compiles() {
    let project = Project::new();
    let depth = limits::NESTING - 1;
    with_main(&project, "", &sum(limits::EXPRESSION_OPERATORS - 2)).words();
    with_main(
        &project,
        "",
        &format!("x = {}x{};", "(".repeat(depth), ")".repeat(depth)),
    )
    .words();
    with_main(
        &project,
        "",
        &format!("{};", "if (x > 0) x = 1; else ".repeat(depth)),
    )
    .words();
    with_main(&project, &doubling_structs(12), "").words();
}

#[test]
fn big_tables_and_blocks_compile() {
    let project = Project::new();
    let numbers = repeat(10_000, |i| format!("-{i}.5e-3, "));
    for table in [format!("float[]({numbers}0)"), format!("{{ {numbers} }}")] {
        with_main(
            &project,
            &format!("const float TABLE[] = {table};"),
            "x = TABLE[int(x)];",
        )
        .words();
    }
    let members = repeat(4000, |i| format!("float m{i};\n"));
    with_main(
        &project,
        &format!("layout(binding = 1) buffer Wide {{ {members} float huge[67108864]; }};"),
        "",
    )
    .words();
}

/// Only the branch that is taken counts: the last one here would give 16 million statements.
#[test]
fn loops_that_macros_unroll_compile() {
    let mut macros = "#define R1(f, i) f(i)\n".to_owned();
    for count in (1..=8).map(|power| 1 << power) {
        let half = count / 2;
        writeln!(
            macros,
            "#define R{count}(f, i) R{half}(f, i) R{half}(f, i + {half})"
        )
        .unwrap();
    }
    macros += "#if !defined(TAPS) || TAPS * 2 < 0x10 - 8\n#error too few\n#elif (TAPS >> 1) == 2 && defined TAPS\n\
        #define ALL(body) body body body body\n#else\n#define FOUR(body) body body body body\n\
        #define ALL(body) FOUR(FOUR(FOUR(FOUR(body))))\n#endif\n\
        #define JOIN(a, b) a ## b\n#define TAP(i) x += JOIN(si, n)(x * float(i));\n#define x x\n";
    let project = Project::new();
    with_main(&project, &macros, "R256(TAP, 0) ALL(ALL(ALL(x += 1;)))")
        .define("TAPS", "4")
        .words();
}

#[test]
fn a_template_that_is_included_again_and_again_compiles() {
    let project = Project::new();
    let helpers = repeat(300, |i| {
        format!("float f{i}(float a) {{ return a * {i}.0 + 1.0; }}\n")
    });
    project.write(
        "common.glsl",
        format!("#ifndef COMMON\n#define COMMON\n{helpers}#endif"),
    );
    let branch = "#ifdef FAST\nif (x > 0) {\n#else\nif (x < 0) {\n#endif\nx = 1; }\n";
    project.write(
        "step.glsl",
        format!("#include \"common.glsl\"\n{}", branch.repeat(8)),
    );
    with_main(
        &project,
        "#include \"common.glsl\"",
        &"#include \"step.glsl\"\n".repeat(150),
    )
    .words();

    let table = "#ifdef ITEM\nITEM(a) ITEM(b)\n#else\n#define ITEM(name) float name;\n#include \"table.glsl\"\n\
        #undef ITEM\n#define ITEM(name) void set_##name() { name = 1; }\n#include \"table.glsl\"\n#endif";
    with_main(
        project.write("table.glsl", table),
        "#include \"table.glsl\"",
        "set_b();",
    )
    .words();
}

#[test]
fn what_is_switched_off_is_not_measured() {
    let off = format!("{EMPTY}#if 0\n{} it's (((\n#endif\n", sum(50_000));
    Project::new().file("x.comp", off).words();
}

#[test]
fn the_branch_that_the_compiler_takes_is_the_one_that_is_measured() {
    let project = Project::new();
    let macros = repeat(40, |i| format!("#define M{} M{i} M{i}\n", i + 1));
    let before = format!("#define M0 x = 1;\n{macros}");
    let long = sum(20_000);
    for (taken, other, code, said) in [
        (
            "#ifndef GL_EXT_not_in_this_compiler",
            "#ifdef GL_EXT_not_in_this_compiler",
            &*long,
            "8192 operators",
        ),
        (
            "#ifdef GL_COMPUTE_SHADER",
            "#ifdef GL_VERTEX_SHADER",
            &long,
            "8192 operators",
        ),
        (
            "#if GL_core_profile && !defined(M40_)",
            "#if !defined(M40)",
            "M40",
            "expands to more than",
        ),
    ] {
        with_main(&project, &before, &format!("{taken}\n{code}\n#endif")).fails_with(&[said]);
        with_main(&project, &before, &format!("{other}\n{code}\n#endif")).words();
    }
}

#[test]
fn macros_that_double_are_refused_wherever_they_are_used() {
    let project = Project::new();
    let macros = repeat(40, |i| format!("#define M{} M{i} M{i}\n", i + 1));
    let late = repeat(40, |i| {
        format!("#define F{}(a) CALL(F{i})(CALL(F{i})(a))\n", i + 1)
    });
    for (before, body) in [
        (format!("#define M0 !\n{macros}"), "#if M40 1\n#endif"),
        (format!("#define M0 x;\n{macros}#endif"), "M40"),
        (
            format!("#define CALL(f) f\n#define F0(a) a a\n{late}"),
            "F40(x;)",
        ),
    ] {
        with_main(&project, &before, body).fails_with(&["expands to more than"]);
    }
}

/// A program that crashes takes nothing with it.
#[cfg(feature = "test-glslc")]
#[test]
fn a_program_is_given_what_a_linked_compiler_is_not() {
    let project = &crate::project::with_compilers(&["glslc"])[0];
    let depth = limits::NESTING + 2;
    with_main(
        project,
        "",
        &format!("x = {}x{};", "(".repeat(depth), ")".repeat(depth)),
    )
    .words();
}

#[cfg(any(feature = "shaderc", feature = "test-glslc"))]
#[test]
fn the_body_of_an_hlsl_function_is_no_struct() {
    let members = repeat(1000, |i| format!("float m{i};"));
    let locals = repeat(70, |i| format!("Wide local{i};"));
    let source =
        format!("struct Wide {{ {members} }};\nfloat4 main() : SV_Target {{ {locals} return 0; }}");
    crate::project::with_compilers(&["shaderc", "glslc"])[0]
        .file("x.frag.hlsl", source)
        .words();
}

#[test]
fn a_wide_wgsl_struct_is_no_long_expression() {
    let members = repeat(9000, |i| format!("m{i}: u32, "));
    let source = format!("struct Wide {{ {members} }}\n@compute @workgroup_size(1) fn main() {{}}");
    let mut project = Project::new();
    project
        .set("INLAY_COMPILER", "naga")
        .file("x.wgsl", source)
        .words();
}
