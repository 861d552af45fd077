//! `variants:` gives one Rust side, and each variant's own module.

use std::collections::HashSet;

use spirv_inlay::ash_0_38::{BufferRange, CombinedImageSampler};
use spirv_inlay::{EntryPoint, ErrorKind, Pipeline, Program, ShaderSet, Stage, Target, pack};

macro_rules! blur {
    ($name:ident, $($options:tt)*) => {
        mod $name {
            spirv_inlay::shader! { stage: "compute", $($options)*, src: "
                #version 450
                #if QUALITY >= 2
                #define TILE 16
                #else
                #define TILE 8
                #endif
                #define LIMIT 4
                layout(local_size_x = TILE, local_size_y_id = 0) in;
                layout(binding = 0) buffer Data {
                    float value;
                #ifdef SHADOWS
                    float shadow;
                #endif
                } data;
                #if SHADOWS
                #define BIAS 0.5
                layout(constant_id = 1) const int TAPS = 3;
                layout(binding = 1) uniform sampler2D map;
                #endif
                void main() {
                    data.value = 1;
                #if SHADOWS
                    data.shadow = textureLod(map, vec2(TAPS), 0).r;
                #endif
                }
            " }
        }
    };
}

blur!(blur, consts: ["TILE", "LIMIT", "BIAS*"],
    variants: { SHADOWS: bool, QUALITY: { Low: 0, Medium: 1, High: 2 } },
    except: [{ SHADOWS: false, QUALITY: High }]);
blur!(defined, define: ["SHADOWS", ("QUALITY", 2)]);
use blur::{Quality, Variant};

const BLUR: Program = Program::link(&[blur::entry::MAIN]);

#[derive(ShaderSet)]
#[inlay(matches = BLUR)]
struct Blurred {
    data: BufferRange<blur::Data>,
    map: CombinedImageSampler,
}

const BLURRING: Pipeline<Blurred> = Pipeline::compute(BLUR);

const fn variant(shadows: bool, quality: Quality) -> Variant {
    Variant { shadows, quality }
}

fn chosen(shadows: bool, quality: Quality) -> EntryPoint<'static> {
    blur::entry::MAIN
        .variant(variant(shadows, quality))
        .unwrap()
}

#[test]
fn all_lists_those_that_are_compiled() {
    let all = HashSet::<Variant>::from_iter(Variant::ALL.iter().copied());
    assert_eq!((Variant::ALL.len(), all.len()), (5, 5));
    let left_out = variant(false, Quality::High);
    assert!(!all.contains(&left_out));
    let error = BLURRING.variant(left_out).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Variant);
    assert!(
        error
            .to_string()
            .contains("(QUALITY = High) is not compiled"),
        "{error}"
    );
    let labels = blur::entry::MAIN
        .variants()
        .map(|it| it.label().to_string());
    assert!(
        labels
            .last()
            .unwrap()
            .ends_with(" (SHADOWS, QUALITY = High)")
    );
}

#[test]
fn a_variant_is_the_shader_under_its_defines() {
    assert_eq!(chosen(true, Quality::High).words(), defined::WORDS);
    let pipeline = BLURRING.variant(variant(true, Quality::High)).unwrap();
    assert_eq!(
        pipeline.entry(Stage::Compute).unwrap().words(),
        defined::WORDS
    );
    let other = pipeline.variant(variant(false, Quality::Low)).unwrap();
    assert_eq!(
        other.entry(Stage::Compute).unwrap().words(),
        chosen(false, Quality::Low).words()
    );
}

#[test]
fn equal_modules_are_embedded_once() {
    let [low, medium, high] =
        [Quality::Low, Quality::Medium, Quality::High].map(|it| chosen(true, it).words());
    assert!(std::ptr::eq(low, medium));
    assert_ne!(low, high);
}

#[test]
fn structs_and_bindings_are_the_union() {
    assert_layout!(
        blur::Data {
            value: 0,
            shadow: 4
        } = 8
    );
    assert_eq!(
        pack!(blur::Data {
            value: 1.0,
            shadow: 2.0
        })
        .shadow,
        2.0
    );
    let names = |entry: EntryPoint<'static>| {
        Vec::from_iter(entry.bindings().map(|it| it.name().to_owned()))
    };
    assert_eq!(names(blur::entry::MAIN), ["data", "map"]);
    assert_eq!(names(chosen(true, Quality::Low)), ["data", "map"]);
    assert_eq!(names(chosen(false, Quality::Low)), ["data"]);
    assert_eq!(blur::bindings::MAP.binding(), 1);
}

#[test]
fn a_constant_that_differs_is_a_method() {
    const TILES: [i32; 2] = [
        variant(true, Quality::Low).tile(),
        variant(true, Quality::High).tile(),
    ];
    assert_eq!(
        (TILES, blur::consts::LIMIT, blur::consts::BIAS),
        ([8, 16], 4, 0.5)
    );
}

#[test]
fn one_specialization_serves_all_and_workgroups_follow_the_variant() {
    const VALUES: blur::Specialization = blur::Specialization::new()
        .with_local_size_y(2)
        .with_taps(5);
    const SPECIALIZED: Pipeline<Blurred> = BLURRING.specialized(&VALUES);
    for &variant in Variant::ALL {
        let before = SPECIALIZED.variant(variant).unwrap();
        let after = BLURRING.variant(variant).unwrap().specialized(&VALUES);
        for pipeline in [before, after] {
            let counts = pipeline
                .entry(Stage::Compute)
                .unwrap()
                .group_counts([32, 32, 1]);
            assert_eq!(counts, Some([32 / variant.tile() as u32, 16, 1]));
        }
    }
    assert_eq!(blur::entry::MAIN.group_counts([32, 32, 1]), None);
}

macro_rules! stages {
    ($name:ident, [$($outer:tt)*], [$($vs:tt)*], [$($fs:tt)*]) => {
        mod $name {
            spirv_inlay::shader! { $($outer)* shaders: {
                vs: { $($vs)* stage: "vertex", src: "
                    #version 450
                    #if FOG
                    layout(location = 0) out float depth;
                    #endif
                    #if SKINNED
                    layout(binding = 0) uniform Bones { mat4 bone; };
                    #endif
                    void main() {
                    #if SKINNED
                        gl_Position = bone[0];
                    #endif
                    }
                " },
                fs: { $($fs)* stage: "fragment", src: "
                    #version 450
                    #if FOG
                    layout(location = 0) in float depth;
                    #endif
                    layout(location = 0) out vec4 color;
                    void main() {
                        color = vec4(0);
                    #if FOG
                        color.r = depth;
                    #endif
                    #if RED
                        color.r = 1;
                    #endif
                    }
                " },
            } }
        }
    };
}

stages!(paired, [variants: { FOG: bool, SKINNED: bool },], [], []);
stages!(apart, [], [variants: { SKINNED: bool },], [variants: { RED: bool },]);

const PAIRED: Program = Program::link(&[paired::vs::entry::MAIN, paired::fs::entry::MAIN]);
const APART: Program = Program::link(&[apart::vs::entry::MAIN, apart::fs::entry::MAIN]);
const BOTH: [Program; 2] = [PAIRED, APART];

#[derive(ShaderSet)]
#[inlay(matches = BOTH)]
struct Skin {
    bones: BufferRange<paired::vs::Bones>,
}

#[test]
fn stages_of_one_family_pair_by_their_variant() {
    const DRAWING: Pipeline<Skin> = Pipeline::graphics(PAIRED, &[], &[Target::FLOAT]);
    for variant in paired::Variant::ALL {
        let pipeline = DRAWING.variant(variant).unwrap();
        let [vs, fs] = [Stage::Vertex, Stage::Fragment].map(|it| pipeline.entry(it).unwrap());
        assert_eq!(
            [vs.outputs().count(), fs.inputs().count()],
            [usize::from(variant.fog); 2]
        );
    }
    let foggy = paired::fs::entry::MAIN
        .variant(paired::Variant {
            fog: true,
            skinned: false,
        })
        .unwrap();
    let error = Program::try_link(&[paired::vs::entry::MAIN, foggy])
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("`depth`") && error.contains("(no flags), and 1 other variant"),
        "{error}"
    );
}

#[test]
fn stages_of_two_families_are_chosen_one_by_one() {
    const DRAWING: Pipeline<Skin> = Pipeline::graphics(APART, &[], &[Target::FLOAT]);
    let (skinned, red) = (
        apart::vs::Variant { skinned: true },
        apart::fs::Variant { red: true },
    );
    let pipeline = DRAWING.variant(skinned).unwrap().variant(red).unwrap();
    let words = |stage| pipeline.entry(stage).unwrap().words();
    assert_eq!(
        words(Stage::Vertex),
        apart::vs::entry::MAIN.variant(skinned).unwrap().words()
    );
    assert_eq!(
        words(Stage::Fragment),
        apart::fs::entry::MAIN.variant(red).unwrap().words()
    );
    let error = DRAWING.variant(Variant::ALL[0]).unwrap_err().to_string();
    assert!(
        error.contains("no stage has the variants of") && error.contains("blur::Variant"),
        "{error}"
    );
}
