//! WGSL: its errors, and what the cache and committed SPIR-V keep of it.

use spirv_inlay_compile::{BlockLayout, Optimize, Source, SpirvVersion, Stage, Trait};

use crate::project::{Project, files_below, fixture};

const MAIN: &str = "@compute @workgroup_size(1) fn main() {}\n";

fn project() -> Project {
    let mut project = Project::new();
    project.set("INLAY_COMPILER", "naga");
    project
}

#[test]
fn errors_have_the_file_the_line_and_a_caret() {
    let project = project();
    for (code, parts) in [
        (
            "fn f() -> f32 {\n    return größe + 1; }",
            &["`größe`", "x.wgsl:3:12", "|            ^^^^^\n"][..],
        ),
        ("fn f() -> f32 {\n    return 1u; }", &["x.wgsl:3:12", "^^"]),
        (
            "struct S { a: array<f32, 2> }\n@group(0) @binding(0) var<uniform> s: S;",
            &["x.wgsl:3:23", "stride 4", "16"],
        ),
        ("enable_nothing;", &["x.wgsl:2:1"]),
        (
            "#include <maths.wgsl>",
            &["x.wgsl:2:1", "WGSL has no includes", "`wesl` feature"],
        ),
        (
            "@group(0) @binding(0) var video: texture_external;",
            &["cannot become SPIR-V", "x.wgsl:2:23", "TEXTURE_EXTERNAL"],
        ),
        (
            "override F = 2.0;\n@compute @workgroup_size(u32(F * 2)) fn f() {}",
            &["cannot work out this workgroup size", "x.wgsl:3:26"],
        ),
        (
            "override A = 0;\noverride B = 4 / A;",
            &["while its overrides have their defaults", "zero"],
        ),
    ] {
        project
            .file("x.wgsl", format!("{MAIN}{code}"))
            .fails_with(parts);
    }
}

#[test]
fn nagas_extensions_and_every_kind_of_override_become_spirv() {
    let project = project();
    let compute = |declarations: &str, body: &str| {
        format!(
            "{declarations}\n@group(0) @binding(0) var<storage, read_write> o: array<f32>;\n\
         @compute @workgroup_size(1) fn main() {{ {body} }}"
        )
    };
    for (code, constants) in [
        (
            compute(
                "enable f16, wgpu_f64, wgpu_int16; override A = 1.5h; override B = 2lf; override C = i16(-3); override D = u32(u16(C)) + u32(C * i16(E)); override E = 4u;",
                "o[0] = f32(A) + f32(B) + f32(D);",
            ),
            5,
        ),
        (
            compute(
                "override A = true; override B = !A || C % 3 > 1; override C = -7; override D = clamp(C >> 1, -1, select(1, ~C, B));",
                "if B { workgroupBarrier(); o[0] = f32(D); }",
            ),
            4,
        ),
        (
            compute(
                "override N: u32; var<workgroup> w: array<f32, N - 1>; var<private> p = vec2(N, 1);",
                "var v = vec3(N); o[N] = w[0] + f32(p.x + v.y);",
            ),
            1,
        ),
        (
            compute(
                "override /* = */ N /* = */ : u32 = 1; fn f(N: f32) -> f32 { return N; }",
                "o[0] = f(f32(N));",
            ),
            1,
        ),
        (
            compute(
                "enable wgpu_binding_array; @group(1) @binding(0) var t: binding_array<texture_2d<f32>>;",
                "o[0] = textureLoad(t[u32(o[1])], vec2(0), 0).x;",
            ),
            0,
        ),
        (
            compute(
                "@group(1) @binding(0) var t: texture_storage_2d<r64uint, atomic>;",
                "textureAtomicMax(t, vec2(0), 1lu); o[0] = subgroupAdd(o[1]);",
            ),
            0,
        ),
        (
            compute(
                "enable wgpu_ray_query; @group(1) @binding(0) var scene: acceleration_structure;",
                "var q: ray_query; rayQueryInitialize(&q, scene, RayDesc()); rayQueryProceed(&q);",
            ),
            0,
        ),
    ] {
        assert_eq!(
            project
                .file("x.wgsl", &code)
                .interface()
                .spec_constants
                .len(),
            constants,
            "{code}"
        );
    }
}

#[test]
fn options_that_do_not_fit_wgsl_say_so() {
    let project = project();
    let shader = project.file(
        "x.wgsl",
        format!("{MAIN}const N = 1; override O = 2; struct B {{ on: bool }}"),
    );
    let constant = |name: &str| shader.with(|it| it.constants = vec![name.into()]);
    let listed = |name: &str, layout| shader.with(|it| it.structs = vec![(name.into(), layout)]);
    for (shader, parts) in [
        (
            shader.define("N", "2"),
            &["WGSL has no preprocessor", "`override`"][..],
        ),
        (
            shader.with(|it| it.optimize = Some(Optimize::Size)),
            &["naga has no optimizer", "take out `optimize`"],
        ),
        (
            shader.with(|it| it.entry = Some("mian".into())),
            &["no entry point `mian`", "did you mean `main`?"],
        ),
        (
            shader.with(|it| it.stage = Some(Stage::Vertex)),
            &["no vertex entry point"],
        ),
        (constant("M"), &["no constant `M`", "did you mean `N`?"]),
        (constant("O"), &["`O` is an override"]),
        (constant("B"), &["`B` is a type"]),
        (listed("C", BlockLayout::Std430), &["no struct `C`"]),
        (listed("B", BlockLayout::Std430), &["cannot hold `B`"]),
        (
            listed("B", BlockLayout::Std140),
            &["WGSL has one layout", "std430"],
        ),
    ] {
        shader.fails_with(parts);
    }
    project
        .file("y.wgsl", "const N = 1;")
        .fails_with(&["no entry point", "`header:`"]);
    let subgroups = "@compute @workgroup_size(1) fn main() { _ = subgroupAdd(1); }";
    (project
        .file("z.wgsl", subgroups)
        .with(|it| it.spirv_version = Some(SpirvVersion::V1_0)))
    .fails_with(&["needs SPIR-V 1.3", "`vulkan_version: \"1.1\"`"]);
}

#[test]
fn a_file_as_windows_saves_it_gives_the_same_module_and_text() {
    let (project, clean) = (project(), format!("// größe\noverride N =\n 2;\n{MAIN}"));
    let before = project.file("x.wgsl", &clean).compiled();
    let after = project
        .file("x.wgsl", format!("\u{FEFF}{}", clean.replace('\n', "\r\n")))
        .compiled();
    let wgsl = after.wgsl.unwrap();
    assert_eq!((after.words, &wgsl.text), (before.words, &clean));
    assert_eq!(
        &clean[wgsl.overrides[0].declaration.clone()],
        "override N =\n 2;"
    );
}

#[test]
fn long_and_deep_code_compiles_or_is_refused_without_a_crash() {
    let project = project();
    let compile =
        |body: String| project.file("x.wgsl", format!("{MAIN}fn f(a: f32) -> f32 {{ {body} }}"));
    compile(format!("return a{};", "+a".repeat(2000))).words();
    compile(format!("return a{};", "+a".repeat(200_000))).fails_with(&["more than 8192 operators"]);
    let nested = |[open, close]: [&str; 2], depth| [open.repeat(depth), close.repeat(depth)];
    for depth in [300, 5000] {
        let [open, close] = nested(["(", ")"], depth);
        compile(format!("return {open}a{close};")).fails_with(&["nested more than", "x.wgsl:2:"]);
        let [open, close] = nested(["{", "}"], depth);
        compile(format!("{open}{close} return a;")).fails_with(&["nested more than", "x.wgsl:2:"]);
    }
    compile(format!(
        "if a > 0 {{}}{} return a;",
        " else if a > 1 {}".repeat(50_000)
    ))
    .fails_with(&["`else if`"]);
}

/// The fixture is as a release stored it, and is never written again.
#[test]
fn committed_spirv_has_all_that_wgsl_declares_and_needs_no_naga() {
    let mut project = Project::new();
    for (name, bytes) in files_below(&fixture("store-version-1-wgsl")) {
        project.write(&name, bytes);
    }
    project.set("INLAY_COMPILER", "none");
    let shader = project
        .path("x.wgsl")
        .with(|it| it.constants = vec!["N".into()]);
    let compiled = shader.compiled();
    let wgsl = compiled.wgsl.unwrap();
    assert_eq!(wgsl.sizes, [("Push".to_owned(), 32)]);
    assert!(
        wgsl.has(Trait::Comparison, Some("shadows"))
            && wgsl.has(Trait::Atomic, Some("hits"))
            && wgsl.has(Trait::Bgra8, Some("screen"))
    );
    assert_eq!(wgsl.capabilities, ["IMMEDIATES", "TEXTURE_ATOMIC"]);
    let own = &wgsl.overrides[0];
    assert_eq!(
        (&*own.name, own.id, &*own.users, &*own.frozen_because),
        ("slots", 7, &["main".to_owned()][..], "sizes an array")
    );
    assert!(crate::project::text(&compiled.probed.unwrap().words).contains("inlay constant N\0"));

    let inline = Source::Inline {
        text: MAIN.into(),
        lines: Vec::new(),
    };
    (project
        .shader(inline)
        .with(|it| it.language = Some(spirv_inlay_compile::Language::Wgsl)))
    .fails_with(&["which is WGSL", "add `naga` to `INLAY_COMPILER`"]);
}

#[test]
fn what_an_earlier_release_stored_is_made_again_where_there_is_naga() {
    let mut project = project();
    for (name, bytes) in files_below(&fixture("store-version-1-wgsl")) {
        project.write(&name, bytes);
    }
    let words = |project: &mut Project, compiler: &str, mode: &str| {
        project
            .set("INLAY_COMPILER", compiler)
            .set("INLAY_STORE", mode);
        project.path("x.wgsl").words()
    };
    let (stored, fresh) = (
        words(&mut project, "none", ""),
        words(&mut project, "naga", ""),
    );
    assert_ne!(stored, fresh);
    (project.set("INLAY_STORE", "check").path("x.wgsl"))
        .fails_with(&["an earlier spirv-inlay made it", "INLAY_STORE=write"]);

    assert_eq!(words(&mut project, "naga", "write"), fresh);
    assert_eq!(words(&mut project, "naga", "check"), fresh);
    assert_eq!(words(&mut project, "none", ""), fresh);
}

#[test]
fn an_error_behind_a_nested_alignment_keeps_its_column() {
    let code =
        "struct A { @align(16) x: u32 } struct B { a: u32, b: A } fn f() -> f32 { return 1u; }";
    (project().file("x.wgsl", format!("{MAIN}{code}"))).fails_with(&["x.wgsl:2:81"]);
}

#[test]
fn an_alignment_below_that_of_a_nested_struct_is_refused_as_in_a_browser() {
    let code = "struct A { @align(64) x: u32 } struct B { @align(16) b: A } var<private> b: B;";
    (project().file("x.wgsl", format!("{MAIN}{code}")))
        .fails_with(&["x.wgsl:2:54", "`@align(64)`"]);
}
