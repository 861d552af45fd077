//! `consts:`, `header:` and `structs:` under the compilers that are programs.

use crate::user::User;

const HEADER: &str = "#define COUNT 3
#define REAL float
#define SQUARE(x) (x * x)
#define BROKEN (missing + 1)
#define GUARD
static float counter = 0;
[[vk::constant_id(0)]] const int SIZE = 8;
#define AREA (SIZE * SIZE)
struct Light { float4 color; float weights[2]; };
struct Camera { float4x4 view; };
[[vk::binding(1, 2)]] ConstantBuffer<Camera> camera;
[[vk::binding(2, 2)]] cbuffer Fog { float density; };
[[vk::binding(3, 2)]] Texture2D<float4> sky;
[[vk::binding(4, 2)]] RWStructuredBuffer<uint> counts;
static const uint LAST = COUNT + 1;
";

const WAYS: [&str; 3] = [
    "lang: \"hlsl\", compiler: \"glslc\"",
    "lang: \"hlsl\", compiler: \"slangc\"",
    "lang: \"slang\"",
];

#[test]
fn a_header_is_read_once_and_then_needs_no_compiler() {
    let mut user = User::new("header");
    let module = |(index, way): (usize, &&str)| {
        format!(
            "mod m{index} {{
                spirv_inlay::shader! {{ header: \"common.h\", {way}, shaders: {{
                    std430: {{ consts: [\"*\"], structs: {{ Light: \"std430\" }} }},
                    std140: {{ structs: {{ Light: \"std140\" }} }},
                }} }}
                pub fn print() {{
                    use std430::{{bindings::*, consts::*}};
                    let numbers = [CAMERA.binding(), FOG.binding(), SKY.binding(), COUNTS.binding()];
                    print!(\"{{COUNT}} {{LAST}} {{numbers:?}} {{:?}};\", [size_of::<Camera>(), size_of::<std430::Light>(), size_of::<std140::Light>()]);
                }}
            }}\n"
        )
    };
    let modules: String = WAYS.iter().enumerate().map(module).collect();
    user.main(&format!(
        "{modules}fn main() {{ m0::print(); m1::print(); m2::print(); }}"
    ))
    .write("common.h", HEADER);
    assert_eq!(
        user.set("INLAY_STORE", "write").run(),
        "3 4 [1, 2, 3, 4] [64, 32, 48];".repeat(3)
    );

    user.unset("INLAY_STORE").set("INLAY_COMPILER", "none");
    assert_eq!(user.run(), "3 4 [1, 2, 3, 4] [64, 32, 48];".repeat(3));
    user.write("common.h", HEADER.replace("COUNT 3", "COUNT 5"));
    user.check().says(&["common.h has changed"]);
    assert_eq!(
        user.unset("INLAY_COMPILER").run(),
        "5 6 [1, 2, 3, 4] [64, 32, 48];".repeat(3)
    );
}

#[test]
fn each_compiler_says_why_a_name_is_no_constant() {
    let user = User::new("no-constant");
    user.write("common.h", HEADER);
    let causes = [
        ("CUONT", "did you mean `COUNT`?"),
        ("REAL", "`REAL` is a type"),
        ("Light", "`Light` is a type"),
        ("SQUARE", "`SQUARE` is a function-like macro"),
        ("BROKEN", "missing"),
        ("GUARD", "`GUARD` is not a constant"),
        ("counter", "`counter` is a variable"),
        ("density", "`density` is not a constant"),
        ("AREA", "`AREA` depends on a specialization constant"),
    ];
    for way in [WAYS[0], WAYS[2]] {
        let module = |(name, _): (&str, &str)| {
            format!(
                "mod of_{name} {{ spirv_inlay::shader! {{ header: \"common.h\", {way}, consts: [\"{name}\"] }} }}\n"
            )
        };
        user.main(&(causes.map(module).concat() + "fn main() {}"));
        user.check()
            .has_errors(causes.len())
            .says(&causes.map(|(_, cause)| cause));
    }
}

#[test]
fn the_doc_of_a_constant_has_its_value_and_its_place() {
    let user = User::new("constant-docs");
    user.write("common.glsl", "// Limits.\n#define HALF (1.0 / 2.0)\n")
        .main("spirv_inlay::shader! { header: \"common.glsl\", consts: [\"HALF\"], dump: true }\nfn main() {}");
    user.check()
        .succeeds()
        .says(&["/// `HALF` is `0.5`, from common.glsl:2."]);
}

#[test]
fn a_sibling_must_see_the_value_that_its_header_exports() {
    let user = User::new("header-siblings");
    let main = |header: &str, each: &str| {
        format!(
            r#"spirv_inlay::shader! {{ shaders: {{
                common: {{ header: "tile.glsl", consts: [{header}] }},
                low: {{ path: "tile.comp", define: [("QUALITY", 0)] }},
                high: {{ path: "tile.comp", define: [("QUALITY", 2)], consts: [{each}] }},
            }} }}
            fn main() {{ print!("{{}}", common::consts::LAYERS + high::consts::TILE); }}"#
        )
    };
    user.write(
        "tile.glsl",
        "#define LAYERS 100\n#if QUALITY >= 2\n#define TILE 8\n#else\n#define TILE 16\n#endif\n",
    )
    .write(
        "tile.comp",
        "#version 460\n#include \"tile.glsl\"\nvoid main() {}",
    );
    for listed in [r#""LAYERS", "TILE""#, r#""*""#] {
        user.main(&main(listed, r#""TILE""#));
        user.check()
            .has_errors(1)
            .says(&["`TILE` is 16 in the header `common`, but 8 in `high`"]);
    }
    assert_eq!(user.main(&main(r#""LAYERS""#, r#""TILE""#)).run(), "108");
}

#[test]
fn a_sibling_must_bind_a_resource_where_its_header_does() {
    let user = User::new("header-bindings");
    let shader = "RWStructuredBuffer<uint> first;\n#include \"common.slangh\"
        [shader(\"compute\")] [numthreads(1, 1, 1)] void main() { first[0] = counts[0]; }";
    user.write("x.slang", shader)
        .write("common.slangh", "RWStructuredBuffer<uint> counts;")
        .main(
            r#"spirv_inlay::shader! { shaders: { common: { header: "common.slangh" }, x: { path: "x.slang" } } }
            fn main() { print!("{}", common::bindings::COUNTS.binding()); }"#,
        );
    user.check()
        .has_errors(1)
        .says(&["`counts` is at set 0, binding 0", "binding 1 in x.slang"]);
    user.write(
        "common.slangh",
        "[[vk::binding(7, 0)]] RWStructuredBuffer<uint> counts;",
    );
    assert_eq!(user.run(), "7");
}
