//! Verdicts on mutated shaders, against what a rebuild would generate.

use std::cell::RefCell;
use std::fs;

use proc_macro2::{TokenStream, TokenTree};
use spirv_inlay_codegen::Host;
use spirv_inlay_codegen::reload::{Recipe, Relied};
use spirv_inlay_compile::Environment;

use crate::{SHARED, copy};

const COMPUTE: &str = "#version 450
#extension GL_EXT_buffer_reference : require
#define LIMIT 4
layout(local_size_x = 8, local_size_y_id = 2) in;
layout(constant_id = 0) const int TAPS = 3;
struct Light { vec3 at; float power; };
layout(buffer_reference) buffer Node { uint key; float weight; };
layout(binding = 0) uniform Scene { layout(column_major) mat4 view; Light lights[2]; } scene;
layout(binding = 1, std430) buffer Out { uint count; float sums[TAPS * 2]; } result;
layout(set = 1, binding = 0) uniform sampler2D maps[3];
layout(set = 1, binding = 1, rgba8) uniform image2D canvas;
layout(push_constant) uniform Push { layout(offset = 8) Node node; };
// helper
void main() {
    float x = scene.lights[0].power * 2.0;
    x += textureLod(maps[1], vec2(0), 0).r;
    x += node.weight;
    result.sums[0] = x;
}
";

/// Each edit, with what its refusal must say, or nothing if it is taken.
const COMPUTE_EDITS: &[(&str, &str, &str)] = &[
    ("* 2.0", "* 3.0 + sin(1.0)", ""),
    ("// helper", "float helper(float a) { return a; }", ""),
    ("x += textureLod(maps[1], vec2(0), 0).r;", "", ""),
    ("x += node.weight;", "", ""),
    (
        "float x =",
        "float local[TAPS + 1]; local[0] = 1; float x =",
        "",
    ),
    (
        "result.sums[0] = x;",
        "result.sums[0] = x; imageStore(canvas, ivec2(0), vec4(x));",
        "",
    ),
    ("LIMIT 4", "LIMIT 5", "built: 4 (int)\n  saved: 5 (int)"),
    ("#define LIMIT", "#define BOUND", "`LIMIT`"),
    (
        "local_size_x = 8",
        "local_size_x = 16",
        "saved: a workgroup of 16 by",
    ),
    (
        "local_size_y_id",
        "local_size_z_id",
        "saved: a workgroup of 8 by 1 by",
    ),
    ("TAPS = 3", "TAPS = 4", "with the default 4"),
    ("constant_id = 0", "constant_id = 1", "saved: id 1"),
    ("TAPS * 2", "TAPS + 3", "the struct `Out`"),
    (
        "vec3 at; float power;",
        "float power; vec3 at;",
        "the struct `Light`",
    ),
    ("vec3 at", "ivec3 at", "saved: `at` (ivec3)"),
    ("vec3 at", "vec3 place", "saved: `place`"),
    ("uint key;", "uint key; uint more;", "the struct `Node`"),
    ("column_major", "row_major", "saved: `view` (row-major mat4"),
    ("lights[2]", "lights[3]", "3 of Light"),
    ("std430", "std140", "the struct `Out`"),
    (
        "binding = 0) uniform Scene",
        "binding = 5) uniform Scene",
        "saved: set 0, binding 5",
    ),
    (
        ") uniform Scene",
        ", std140) readonly buffer Scene",
        "saved: one storage buffer",
    ),
    ("uniform Scene", "uniform World", "the block `World`"),
    ("rgba8", "rgba16f", "rgba16f"),
    (
        "uniform image2D canvas",
        "uniform readonly image2D canvas",
        "declared read-only",
    ),
    ("offset = 8", "offset = 16", "at byte 16"),
    ("uniform Push", "uniform Pushed", "`Pushed`"),
];

const VERTEX: &str = "#version 450
#define LIMIT 4
layout(location = 0) in vec3 position;
// input
layout(location = 0) out float shade;
void main() { gl_Position = vec4(position.x); }
";

const VERTEX_EDITS: &[(&str, &str, &str)] = &[
    ("out float shade", "out vec2 shade", ""),
    (
        "vec3 position",
        "vec4 position",
        "saved: vec4 at location 0",
    ),
    ("0) in", "1) in", "saved: vec3 at location 1"),
    (
        "// input",
        "layout(location = 5) in vec2 uv;",
        "the input `uv`",
    ),
];

const FRAGMENT: &str = "#version 450
#define LIMIT 4
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 glow;
void main() { color = vec4(1); }
";

const FRAGMENT_EDITS: &[(&str, &str, &str)] = &[
    ("color = vec4(1);", "discard;", ""),
    ("vec4 glow", "uvec4 glow", "saved: uvec4"),
    ("vec4 glow", "vec4 bloom", "was replaced"),
    ("layout(location = 1) out vec4 glow;", "", "is gone"),
];

thread_local!(static DUMP: RefCell<String> = const { RefCell::new(String::new()) });

/// The recipe, and the generated items that a program can depend on. `None` if it does not build.
fn expand(file: &str) -> Option<(Recipe, Vec<String>)> {
    let host = Host {
        environment: Environment::read(&|_| None, copy(""), []),
        features: vec!["reload"],
        variable: |_| None,
        locate: |_| None,
        lex: |text| text.parse().ok(),
        is_editor: false,
        show: |text| DUMP.set(text.to_owned()),
    };
    let input = format!("inlay; path: {file:?}, consts: [\"LIMIT\"], dump: true");
    let recipe = find_recipe(spirv_inlay_codegen::shader(input.parse().unwrap(), &host))?;
    let dump = DUMP.take();
    let is_item = |line: &&str| {
        [
            "pub ",
            "__inlay::Member::new",
            "__inlay::ConstantInfo",
            "name: ",
            "const RANGE",
        ]
        .iter()
        .any(|start| line.starts_with(start))
    };
    let items = dump
        .lines()
        .map(str::trim)
        .filter(is_item)
        .map(String::from);
    Some((recipe, items.collect()))
}

fn find_recipe(tokens: TokenStream) -> Option<Recipe> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Group(group) => find_recipe(group.stream()),
        TokenTree::Literal(literal) => Recipe::parse(
            &syn::parse_str::<syn::LitStr>(&literal.to_string())
                .ok()?
                .value(),
        ),
        _ => None,
    })
}

#[test]
fn whatever_is_taken_generates_the_same_items() {
    let _shared = SHARED.read();
    let mut seed = 0x2545_F491_4F6C_DD1D_u64;
    let mut random = |bound: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % bound
    };
    let (mut taken, mut refused) = (0, 0);
    for (file, source, edits) in [
        ("mutant.comp", COMPUTE, COMPUTE_EDITS),
        ("mutant.vert", VERTEX, VERTEX_EDITS),
        ("mutant.frag", FRAGMENT, FRAGMENT_EDITS),
    ] {
        fs::write(copy(file), source).unwrap();
        let (recipe, items) = expand(file).unwrap();
        let mut verdict = |text: &str| {
            fs::write(copy(file), text).unwrap();
            let result = recipe.attempt(Relied::Everything).result;
            if result.is_ok() {
                assert_eq!(
                    expand(file).map(|(_, items)| items).as_ref(),
                    Some(&items),
                    "{text}"
                );
            }
            *if result.is_ok() {
                &mut taken
            } else {
                &mut refused
            } += 1;
            result.err()
        };
        for (from, to, said) in edits {
            assert!(source.contains(from), "{from}");
            let error = verdict(&source.replace(from, to)).unwrap_or_default();
            assert!(
                error.contains(said) && error.is_empty() == said.is_empty(),
                "`{to}` gives: {error}"
            );
        }
        // Any number or type may be swapped for another, after a harmless edit.
        const WORDS: [&[&str]; 3] = [
            &["0", "1", "2", "3", "4", "8"],
            &["float", "uint", "int", "vec2", "vec3", "vec4", "mat4"],
            &["uniform", "buffer"],
        ];
        let harmless = Vec::from_iter(edits.iter().filter(|edit| edit.2.is_empty()));
        for _ in 0..edits.len() * 8 {
            let (from, to, _) = harmless[random(harmless.len())];
            let (mut text, words) = (source.replace(from, to), WORDS[random(WORDS.len())]);
            let places = Vec::from_iter(
                words
                    .iter()
                    .flat_map(|word| text.match_indices(word).map(|(at, _)| at..at + word.len())),
            );
            if !places.is_empty() {
                text.replace_range(
                    places[random(places.len())].clone(),
                    words[random(words.len())],
                );
                verdict(&text);
            }
        }
    }
    println!("{taken} mutants were taken, and {refused} refused");
    assert!(taken > 50 && refused > 50);
}
