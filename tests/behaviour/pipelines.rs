//! The shader edits that need no change to the Rust, and the checks of `with`. Those that must stop
//! compiling are in `ui/cases/`.

use bytemuck::{Pod, Zeroable};
use spirv_inlay::ash_0_38::{BufferRange, CombinedImageSampler, SetLayout};
use spirv_inlay::{ErrorKind, Pipeline, Program, ShaderLayout, ShaderSet, Stage, Target};

/// The same Rust for each version of the shader.
macro_rules! versions {
    ($($name:ident: $vulkan:literal, $set:literal, $first:literal, $second:literal, $body:literal;)*) => {$(
        mod $name {
            use super::*;

            mod cs {
                spirv_inlay::shader! {
                    stage: "compute", vulkan_version: $vulkan,
                    define: [("SET", $set), ("FIRST", $first), ("SECOND", $second), ("BODY", $body)],
                    src: "
                        #version 450
                        layout(set = SET, binding = FIRST) buffer Total { vec4 value; } total;
                        layout(set = SET, binding = SECOND) uniform sampler2D shadowMaps[2];
                        layout(set = SET, binding = 9) uniform samplerCube neverUsed;
                        layout(set = 3, binding = 0) uniform Elsewhere { vec4 other; };
                        layout(push_constant) uniform Push { vec2 at; };
                        void main() { BODY; }
                    ",
                }
            }

            const RUN: Program = Program::link(&[cs::entry::MAIN]);

            #[derive(ShaderSet)]
            #[inlay(matches = RUN)]
            pub struct Job {
                total: BufferRange<cs::Total>,
                shadow_maps: [CombinedImageSampler; 2],
            }

            pub const RUNNING: Pipeline<Job, cs::Push> = Pipeline::compute(RUN);
        }
    )*};
}

versions! {
    first: "1.0", "0", "0", "1", "total.value = texture(shadowMaps[1], at)";
    renumbered: "1.0", "2", "5", "3", "total.value = texture(shadowMaps[1], at)";
    commented_out: "1.0", "0", "0", "1", "";
    listing_all: "1.2", "0", "0", "1", "total.value = vec4(0)";
}

fn numbers<S: ShaderSet, P>(_: Pipeline<S, P>) -> (u32, Vec<u32>) {
    (
        S::SET,
        SetLayout::of::<S>()
            .bindings()
            .iter()
            .map(|own| own.binding)
            .collect(),
    )
}

#[test]
fn renumbering_and_commenting_out_need_no_change() {
    assert_eq!(numbers(renumbered::RUNNING), (2, vec![5, 3]));
    for same in [
        numbers(first::RUNNING),
        numbers(commented_out::RUNNING),
        numbers(listing_all::RUNNING),
    ] {
        assert_eq!(same, (0, vec![0, 1]));
    }
}

mod vs {
    spirv_inlay::shader! { stage: "vertex", src: "
        #version 450
        struct View { mat4 viewProj; vec3 eye; float exposure; };
        layout(binding = 0) uniform Wrapper { View view; } camera;
        layout(push_constant) uniform Push { float scale; };
        void main() { gl_Position = camera.view.viewProj[0] * scale; }
    " }
}

spirv_inlay::shader! {
    stage: "fragment",
    src: "
        #version 450
        layout(constant_id = 0) const int LAYERS = 2;
        layout(binding = 0) uniform Camera { layout(offset = 76) float exposure; } camera;
        layout(binding = 1) uniform sampler2D layers[LAYERS];
        layout(binding = 2) uniform sampler2D extra;
        layout(location = 0) out vec4 color;
        void main() { color = camera.exposure * COLOR; }
    ",
    shaders: {
        layered: { define: [("COLOR", "texture(layers[0], vec2(0))")] },
        white: { define: [("COLOR", "vec4(1)")] },
        greedy: { define: [("COLOR", "texture(extra, vec2(0))")] },
    },
}

const DRAW: Program = Program::link(&[vs::entry::MAIN, layered::entry::MAIN]);

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
struct OwnCamera {
    view_proj: glam::Mat4,
    eye: [f32; 3],
    exposure: f32,
}

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
struct OwnPush {
    scale: f32,
}

// A struct of the user's serves a stage that wraps it, and one that declares only a part.
#[derive(ShaderSet)]
#[inlay(matches = DRAW)]
struct Frame {
    camera: BufferRange<OwnCamera>,
    #[inlay(binding = layered::bindings::LAYERS)]
    sheets: [CombinedImageSampler; 3],
}

const DRAWING: Pipeline<Frame, OwnPush> =
    Pipeline::graphics(DRAW, &[], &[Target::FLOAT, Target::UNUSED]);

#[test]
fn with_takes_a_variant_or_a_specialization_that_fits() {
    let white = DRAWING.with(white::entry::MAIN).unwrap();
    assert_eq!(white.entry(Stage::Fragment).unwrap().words(), white::WORDS);
    assert_eq!(white.entry(Stage::Vertex).unwrap().words(), vs::WORDS);

    let three = layered::Specialization::new().with_layers(3);
    let three = white
        .with(three.specialize(layered::entry::MAIN).unwrap())
        .unwrap();
    assert!(
        three
            .entry(Stage::Fragment)
            .unwrap()
            .specialization()
            .is_some()
    );
}

#[test]
fn with_refuses_what_the_pipeline_does_not_supply() {
    let four = layered::Specialization::new().with_layers(4);
    let compute = first::RUNNING;
    for (result, part) in [
        (
            DRAWING.with(greedy::entry::MAIN),
            "`Frame` has no field for `extra`",
        ),
        (
            DRAWING.with(four.specialize(layered::entry::MAIN).unwrap()),
            "is an array of 3, but `layers` in the inline shader (`layered`) is an array of 4",
        ),
        (
            DRAWING.with(compute.entry(Stage::Compute).unwrap()),
            "of which the pipeline has 0",
        ),
        (
            DRAWING.with_at(0, white::entry::MAIN),
            "has none at index 0",
        ),
    ] {
        let error = result.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Pipeline);
        assert!(
            error.to_string().contains(part),
            "`{part}` is not in: {error}"
        );
    }
}
