//! WESL: what is linked, under which names, and where its errors point.

use spirv_inlay_compile::{BlockLayout, FALSE, Source};
use spirv_inlay_reflect::reflect;

use crate::project::{Project, Shader, assert_has, text};

const ENTRY: &str = "@compute @workgroup_size(1) fn main()";

fn project() -> Project {
    let mut project = Project::new();
    project.set("INLAY_COMPILER", "naga");
    project
}

fn main<'a>(project: &'a Project, imports: &str, body: &str) -> Shader<'a> {
    project.file(
        "shaders/main.wesl",
        format!("{imports}\n{ENTRY} {{\n{body}\n}}"),
    )
}

fn linked(shader: &Shader<'_>) -> String {
    shader.compiled().wgsl.unwrap().text
}

fn with_packages<'a>(shader: &Shader<'a>, packages: &[(&str, &str)]) -> Shader<'a> {
    shader.with(|it| {
        it.packages = packages
            .iter()
            .map(|it| (it.0.into(), it.1.into()))
            .collect()
    })
}

/// The names of the bindings that the Rust gets, and of those in the module that ships.
fn bindings(shader: &Shader<'_>) -> [Vec<String>; 2] {
    let compiled = shader.compiled();
    [compiled.reference.unwrap(), compiled.words].map(|words| {
        let resources = reflect(&words).unwrap().resources.into_iter();
        resources.map(|it| it.name.unwrap()).collect()
    })
}

#[test]
fn a_module_is_one_whichever_path_leads_to_it() {
    let project = project();
    project
        .write("lib/state.wgsl", "var<private> seed: u32;")
        .write("lib/package.wesl", "@publish import package::state::seed;")
        .write(
            "noise/white.wesl",
            "import lib::state::seed; fn next() { seed += super::steps::STEP; }",
        )
        .write("noise/steps.wesl", "const STEP = 7u;")
        .write(
            "shaders/deep/user.wesl",
            "import super::super::near::near; fn far() { near(); lib::seed = 1u; }",
        )
        .write("shaders/near.wesl", "fn near() { noise::white::next(); }");
    let shader = main(
        &project,
        "import {lib::state as s}; import package::deep::{user::{far as go}};",
        "go(); s::seed = 2u;",
    );
    let shader = with_packages(&shader, &[("lib", "lib"), ("noise", "noise")]);
    let text = linked(&shader);
    assert_eq!(text.matches("var<private>").count(), 1, "{text}");
    assert_has(
        &text,
        &["seed += STEP;", "far();", "seed = 1u;", "seed = 2u;"],
    );
    assert_eq!(shader.files().len(), 7);
}

#[test]
fn defines_are_flags_and_constants() {
    let project = project();
    let body = "@if(A) let a = 1; @elif(N) let b = constants::N; @else let c = 3;";
    let shader = main(&project, "@if(NEVER) import package::missing::x;", body);
    assert_has(&linked(&shader), &["let c"]);
    assert_has(&linked(&shader.define("A", "1")), &["let a"]);
    assert_has(
        &linked(&shader.define("A", FALSE).define("N", "0")),
        &["let b = N;", "const N = 0;"],
    );
    shader
        .define("N", "1 +")
        .fails_with(&["`N` the value `1 +`"]);
    main(&project, "", "_ = constants::M;").fails_with(&[
        "`constants::M` has no value",
        "main.wesl:3:5",
        "define: [(\"M\"",
    ]);
}

#[test]
fn a_name_is_kept_only_where_it_means_the_same() {
    let project = project();
    project
        .write("shaders/a.wesl", "@group(0) @binding(0) var<uniform> view: f32; const N = 1.0; fn min(a: f32, b: f32) -> f32 { return a + b; }")
        .write("shaders/b.wesl", "const N = 2.0; fn view() -> f32 { return min(N, 3.0); }");
    let body = "let view = 5.0; _ = view + a::view + a::min(a::N, b::N) + b::view() + a::view;";
    assert_has(
        &linked(&main(&project, "import package::{a, b};", body)),
        &[
            "var<uniform> view: f32",
            "let view_ = 5.0;",
            "view_ + view + a_min(a_N, b_N) + b_view() + view;",
            "return min(b_N, 3.0)",
        ],
    );
    // `b` has not imported it, so it must not find that of `a`.
    project.write("shaders/b.wesl", "fn f() -> f32 {\n return view; }");
    main(&project, "import package::{a, b};", "_ = a::view + b::f();")
        .fails_with(&["`view`", "b.wesl:2:9"]);
}

#[test]
fn unused_bindings_reach_the_rust_and_not_the_device() {
    let project = project();
    project
        .write("shaders/fog.wesl", "import package::maps; struct Fog { @size(32) x: f32 } @group(0) @binding(1) var<uniform> fog: Fog; override far = 2.0;")
        .write(
            "shaders/maps.wesl",
            "enable wgpu_binding_array;
            @group(0) @binding(2) var maps: binding_array<texture_2d<f32>, 4>;
            @group(constants::UNSET) @binding(3) var broken: sampler;
            @if(OFF) @group(0) @binding(4) var off: sampler;
            @group(0) @binding(5) var shadow: sampler_comparison;",
        )
        .write("shaders/other.wesl", "@group(0) @binding(6) var other: sampler;");
    let imports = "import package::fog::fog; @if(OFF) import package::other::other; @group(0) @binding(0) var own: sampler;";
    let shader = main(&project, imports, "");
    assert_eq!(
        bindings(&shader),
        [vec!["own", "fog", "maps", "shadow"], vec!["own"]]
    );
    let wgsl = shader.compiled().wgsl.unwrap();
    assert_eq!(
        (
            wgsl.capabilities.len(),
            wgsl.traits.len(),
            wgsl.overrides.len()
        ),
        (0, 1, 1)
    );
    assert_eq!(wgsl.sizes, [("Fog".to_owned(), 32)]);
}

#[test]
fn every_error_points_at_what_the_user_wrote() {
    let project = project();
    project.write("shaders/private.wesl", "import package::lib::f;");
    for (code, parts) in [
        (
            "fn f() {\n  @if(OFF) let a = b;\n  let a =\n    1 + b; }",
            &["`b`", "lib.wesl:4:9", "imported from shaders/main.wesl:1"][..],
        ),
        (
            "fn f() { _ = g(); }\nfn g() -> f32 {\n  return 1u; }",
            &["lib.wesl:3:10", "^^"],
        ),
        (
            "struct S { a: f32,\n  b: Missing }\nfn f() { var s: S; }",
            &["`Missing`", "lib.wesl:2:6"],
        ),
        (
            "fn f() { let v = vec2f();\n  _ = v.q; }",
            &["`q`", "lib.wesl:2:9"],
        ),
        (
            "fn f() {}\nconst_assert 1 > 2;",
            &["const_assert", "lib.wesl:2:14"],
        ),
        (
            "fn f() { loop { continuing { break if true; } }\n  _ = b; }",
            &["`b`", "lib.wesl:2:7"],
        ),
        (
            "fn f() {\n  let a = ; }",
            &["syntax error at `;`", "lib.wesl:2:11"],
        ),
        ("fn f() {", &["the end of the file", "lib.wesl:1:"]),
        (
            "#import bevy::maths\nfn f() {}",
            &["lib.wesl:1:1", "`import` and `@if`"],
        ),
        (
            "fn f() {\n _ = 2 * \u{2212}1; }",
            &["U+2212", "lib.wesl:2:10"],
        ),
        (
            "fn f() {\n _ = 1 + 3000000000i - 2; }",
            &["not representable", "lib.wesl:2:10"],
        ),
        ("enable nothing;\nfn f() {}", &["nothing", "lib.wesl:1:8"]),
        ("\n@if(1 + 1) fn f() {}", &["lib.wesl:2:5"]),
        (
            "fn ff() {}",
            &["`package::lib` has no `f`", "main.wesl:1:8", "`ff`"],
        ),
        (
            "@if(OFF) fn f() {}",
            &["has no `f`", "a condition may leave it out"],
        ),
        (
            "fn f() {\n  package::lbi::g(); }",
            &[
                "cannot find `package::lbi`",
                "lib.wesl:2:3",
                "tried shaders/lbi.wesl",
                "tried shaders/lbi.wgsl",
                "did you mean shaders/lib.wesl",
            ],
        ),
        (
            "import noise::white::g;\nfn f() { g(); }",
            &["no package `noise`", "lib.wesl:1:8", "packages: { noise:"],
        ),
        (
            "fn f() { package::private::f(); }",
            &["does not publish it", "lib.wesl:1:10"],
        ),
        (
            "import package::private::f;\nfn f() {}",
            &["another of that name", "lib.wesl:1:8"],
        ),
        (
            "@publish import package::lib::f;",
            &["in a circle", "lib.wesl:1:17"],
        ),
        (
            "fn f() { package::lib::g(); }\nfn g() { f(); }",
            &["lib.wesl:"],
        ),
        (
            "fn f() { loop {\n @if(A) continuing {} } }",
            &["`continuing`", "lib.wesl:2:9"],
        ),
    ] {
        project.write("shaders/lib.wesl", code);
        main(&project, "import package::lib::f;", "f();").fails_with(parts);
    }
    with_packages(&main(&project, "", ""), &[("noise", "nose")])
        .fails_with(&["cannot find the folder `nose`", "tried src/nose"]);
}

#[test]
fn the_linker_loses_no_continuing_and_no_immediate() {
    let project = project();
    let body =
        "var i = 0u; loop { @if(A) i += count; continuing { @if(A) i++; break if i > 3u; } }";
    let shader = main(
        &project,
        "var<immediate> count: u32; var<workgroup> tile: u32;",
        &format!("{body} tile = 1u;"),
    )
    .define("A", "1");
    assert_has(
        &linked(&shader),
        &[
            "continuing {",
            "break if i > 3u;",
            "var<immediate> count",
            "var<workgroup> tile",
        ],
    );
}

#[test]
fn linking_one_file_changes_no_instruction() {
    let project = project();
    let code = format!(
        "@group(0) @binding(0) var<storage, read_write> größe: array<f32>;
        {ENTRY} {{
            var n = - -i32(größe[0]) - -0x10;
            for (var i = 3; i > 0; i--) {{ n--; n <<= 1u; }}
            switch n {{ case 1, 2: {{ n = ~n; }} case 3, default {{ n = (n + 1) * 2 % 7; }} }}
            let all = array(1e-40, 1e-07, .05, 5., 1.5e+30f, 0x1.8p1, 0x.4p-2f, 16777217.0, 0.1, f32(4294967295u), 3e0);
            größe[1] = all[n] / (1 - (2 - größe[2])) + select(0.0, 1.0, !(n < 1 && n > -3));
        }}"
    );
    let [plain, linked] = ["x.wgsl", "x.wesl"].map(|name| project.file(name, &code).words());
    assert_eq!(plain, linked);
}

#[test]
fn modules_may_import_each_other_and_long_chains_end() {
    let project = project();
    project
        .write(
            "shaders/a.wesl",
            "import package::b::g; const N = 1; fn f() { g(); }",
        )
        .write("shaders/b.wesl", "import package::a::N; fn g() { _ = N; }");
    assert_has(
        &linked(&main(&project, "", "package::a::f();")),
        &["_ = N;"],
    );

    let chain = |count: usize| {
        let links = (0..count).map(|n| format!("alias T{n} = T{};\n", n + 1));
        project.write(
            "shaders/chain.wesl",
            format!("{}alias T{count} = u32;", String::from_iter(links)),
        );
        main(&project, "", "var a: package::chain::T0;")
    };
    assert_has(&linked(&chain(8000)), &["alias T8000 = u32;"]);
    chain(8200).fails_with(&["more than 8192 declarations"]);
}

#[test]
fn constants_and_structs_are_found_in_any_imported_module() {
    let project = project();
    project
        .write("shaders/a.wesl", "const N = 1; const FLAG_A = 1u; const FLAG_BAD = constants::UNSET; struct Light { x: f32 }")
        .write("shaders/b.wesl", "const N = 2; @group(0) @binding(0) var<uniform> turn: mat4x4f;")
        .write("shaders/all.wesl", "import package::{a, b};");
    let header = project
        .shader(Source::Header("shaders/all.wesl".into()))
        .with(|it| {
            it.constants = vec!["FLAG_*".into(), "b_N".into()];
            it.structs = vec![("Light".into(), BlockLayout::Std430)];
        });
    let answers = text(&header.compiled().probed.unwrap().words);
    assert_has(
        &answers,
        &[
            "inlay constant FLAG_A\0",
            "inlay constant b_N\0",
            "Light\0",
            "turn\0",
        ],
    );
    header
        .with(|it| it.constants = vec!["N".into()])
        .fails_with(&["`N` means several", "`a_N`", "`b_N`"]);
}

#[test]
fn each_import_is_cached_and_committed() {
    let mut project = project();
    let value = |project: &Project, value: u32| {
        _ = project.write(
            "shaders/lib.wesl",
            format!("// Größe\r\nconst N = {value}u;"),
        )
    };
    let text = |project: &Project| {
        linked(&main(
            project,
            "import super::lib::N; override a = N;",
            "_ = a;",
        ))
    };
    value(&project, 7001);
    assert_has(&text(&project), &["7001u"]);
    value(&project, 7002);
    let fresh = text(project.set("INLAY_STORE", "write"));
    assert_has(&fresh, &["7002u"]);

    let mut moved = project.moved();
    assert_eq!(
        text(moved.set("INLAY_STORE", "").set("INLAY_COMPILER", "none")),
        fresh
    );
    value(&moved, 7003);
    moved
        .path("shaders/main.wesl")
        .fails_with(&["which is WESL", "shaders/lib.wesl has changed"]);
}

#[test]
fn a_wgsl_file_may_import() {
    let project = project();
    project.write("lib.wgsl", "fn f() {}");
    assert_has(
        &linked(&project.file(
            "x.wgsl",
            format!("import super::lib::f;\n{ENTRY} {{ f(); }}"),
        )),
        &["fn f()"],
    );
}
