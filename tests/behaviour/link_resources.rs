//! Linking: aliases, images, payloads, and programs of many stages.

use spirv_inlay::{DescriptorKind, EntryPoint, ErrorKind, Pipeline, Program};

spirv_inlay::shader! { shaders: {
    corners: { path: "cases/heap/corners.vert" },
    palette: { path: "cases/heap/palette.frag" },
    task: { path: "cases/mesh/batch.task" },
    mesh: { path: "cases/mesh/batch.mesh" },
    other_mesh: { path: "cases/mesh/batch.mesh", define: ["OTHER_PAYLOAD"] },
    face: { path: "cases/mesh/batch.frag", vulkan_version: "1.2" },
    per_vertex: { path: "cases/mesh/batch.frag", vulkan_version: "1.2", define: ["PER_VERTEX"] },
} }

/// A module for each shader, which has only these declarations, and the expression that uses them.
macro_rules! stages {
    ($($name:ident: $stage:literal, $declarations:literal, $used:literal;)*) => {
        mod own {
            spirv_inlay::shader! {
                src: "
                    #version 450
                    #extension GL_EXT_samplerless_texture_functions : require
                    DECLARATIONS;
                    void main() { vec4 used = vec4(USED); }
                ",
                shaders: { $($name: { stage: $stage, define: [("DECLARATIONS", $declarations), ("USED", $used)] },)* },
            }
        }
    };
}

stages! {
    flat: "fragment", "layout(binding = 0) uniform sampler2D heights", "texture(heights, vec2(0))";
    cube: "vertex", "layout(binding = 0) uniform samplerCube heights", "texture(heights, vec3(1))";
    unsigned: "vertex", "layout(binding = 0) uniform usampler2D heights", "texture(heights, vec2(1))";
    fetch: "vertex", "layout(binding = 0) uniform texture2D heights", "texelFetch(heights, ivec2(0), 0)";
    flats: "fragment", "layout(binding = 0) uniform sampler2D flats[4]", "texture(flats[0], vec2(0))";
    cubes: "vertex", "layout(binding = 0) uniform samplerCube cubes[4]", "texture(cubes[1], vec3(1))";

    both: "vertex", "layout(binding = 0) buffer A { float x; } a; layout(binding = 0) buffer B { uint y; } b", "a.x + b.y";
    only_b: "fragment", "layout(binding = 0) buffer A { float x; } a; layout(binding = 0) buffer B { uint y; } b", "b.y";
    other_b: "fragment", "layout(binding = 0) buffer A { float x; } a; layout(binding = 0) buffer B { int y; } b", "a.x + b.y";
    plain: "vertex", "layout(binding = 0) buffer A { float x; } a", "a.x";
    other_plain: "fragment", "layout(binding = 0) buffer C { uint z; } c", "c.z";
}

#[track_caller]
fn refusal(entries: &[EntryPoint<'_>], kind: ErrorKind, part: &str) {
    let error = Program::try_link(entries).unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(
        error.to_string().contains(part),
        "`{part}` is not in: {error}"
    );
}

#[test]
fn stages_may_see_one_array_as_different_types() {
    const HEAP: Program = Program::link(&[corners::entry::MAIN, palette::entry::MAIN]);
    const IMAGES: Program = Program::link(&[own::cubes::entry::MAIN, own::flats::entry::MAIN]);
    assert_eq!((HEAP.bindings().count(), IMAGES.bindings().count()), (1, 1));
}

#[test]
fn aliases_of_one_name_must_agree_even_if_another_pair_does() {
    assert!(Program::try_link(&[own::both::entry::MAIN, own::only_b::entry::MAIN]).is_ok());
    refusal(
        &[own::both::entry::MAIN, own::other_b::entry::MAIN],
        ErrorKind::BlockLayout,
        "the fragment stage (`other_b`) holds `int`",
    );
}

#[test]
fn a_binding_without_aliases_is_compared_whatever_its_names() {
    refusal(
        &[own::plain::entry::MAIN, own::other_plain::entry::MAIN],
        ErrorKind::BlockLayout,
        "holds `uint`",
    );
}

#[test]
fn one_image_has_one_type() {
    refusal(
        &[own::cube::entry::MAIN, own::flat::entry::MAIN],
        ErrorKind::ImageType,
        "a cube image of `float`",
    );
    refusal(
        &[own::unsigned::entry::MAIN, own::flat::entry::MAIN],
        ErrorKind::ImageType,
        "a 2D image of `uint`",
    );
}

#[test]
fn a_combined_descriptor_also_serves_an_image_alone() {
    const BOTH: Program = Program::link(&[own::fetch::entry::MAIN, own::flat::entry::MAIN]);
    assert_eq!(
        Vec::from_iter(BOTH.bindings().map(|binding| binding.kind())),
        [DescriptorKind::CombinedImageSampler]
    );
}

#[test]
fn a_mesh_stage_reads_the_payload_that_its_task_stage_writes() {
    assert!(Program::try_link(&[task::entry::MAIN, mesh::entry::MAIN, face::entry::MAIN]).is_ok());
    refusal(
        &[task::entry::MAIN, other_mesh::entry::MAIN],
        ErrorKind::Payload,
        "batch.mesh (`other_mesh`) reads the task payload `{ float fade, vec4 tint, uint first }`, but batch.task writes `{ uint first, float fade }`",
    );
    refusal(
        &[mesh::entry::MAIN, face::entry::MAIN],
        ErrorKind::Payload,
        "there is no task stage",
    );
}

#[test]
fn per_primitive_must_be_on_both_sides() {
    refusal(
        &[
            task::entry::MAIN,
            mesh::entry::MAIN,
            per_vertex::entry::MAIN,
        ],
        ErrorKind::VariableType,
        "perprimitiveEXT",
    );
}

mod rays {
    spirv_inlay::shader! {
        generate_structs: false,
        shaders: {
            first: { path: "cases/many/hit.rchit", define: [("MATERIAL", "1")] },
            second: { path: "cases/many/hit.rchit", define: [("MATERIAL", "2")] },
            clashing: { stage: "miss", src: "
                #version 460
                #extension GL_EXT_ray_tracing : require
                layout(binding = 15) buffer B15 { uvec4 v[]; } b15;
                void main() { b15.v[0].x = 1; }
            " },
            sender: { stage: "raygen", src: "
                #version 460
                #extension GL_EXT_ray_tracing : require
                layout(location = 0) rayPayloadEXT float distance;
                void main() { distance = 0; }
            " },
        },
    }
}

static HITS: [EntryPoint; 256] = {
    let mut hits = [rays::first::entry::MAIN; 256];
    hits[100] = rays::second::entry::MAIN;
    hits
};

#[test]
fn hundreds_of_stages_link_in_a_const() {
    const MANY: Program = Program::link(&HITS);
    assert_eq!(MANY.bindings().count(), 16);
    refusal(
        &[&HITS[..], &[rays::clashing::entry::MAIN]].concat(),
        ErrorKind::BlockLayout,
        "binding 15",
    );
}

#[test]
#[should_panic = "hit.rchit (`first`) receives the ray payload `{ vec4 }`, but the inline shader sends `{ float }`"]
fn a_payload_that_no_stage_sends_links_but_makes_no_pipeline() {
    const LINKED: Program = Program::link(&[rays::sender::entry::MAIN, rays::first::entry::MAIN]);
    let _ = Pipeline::<(), ()>::ray_tracing(LINKED);
}

// More distinct declarations than the table of `link` holds at once.
mod wide {
    spirv_inlay::shader! {
        generate_structs: false,
        src: "
            #version 450
            #define ONE(name, n) layout(binding = n) uniform sampler2D name;
            #define THREE(name, n) ONE(name##a, 3 * (n)) ONE(name##b, 3 * (n) + 1) ONE(name##c, 3 * (n) + 2)
            #define NINE(name, n) THREE(name##a, 3 * (n)) THREE(name##b, 3 * (n) + 1) THREE(name##c, 3 * (n) + 2)
            #define MORE(name, n) NINE(name##a, 3 * (n)) NINE(name##b, 3 * (n) + 1) NINE(name##c, 3 * (n) + 2)
            #define MOST(name, n) MORE(name##a, 3 * (n)) MORE(name##b, 3 * (n) + 1) MORE(name##c, 3 * (n) + 2)
            MOST(w, 0) MOST(x, 1) MOST(y, 2) MOST(z, 3)
            layout(set = 1, binding = 0) buffer Last { LAST value; };
            void main() { value = LAST(0); }
        ",
        vulkan_version: "1.2",
        shaders: {
            vs: { stage: "vertex", define: [("LAST", "float")] },
            fs: { stage: "fragment", define: [("LAST", "uint")] },
        },
    }
}

#[test]
fn a_mismatch_is_found_after_hundreds_of_bindings() {
    assert_eq!(wide::vs::entry::MAIN.bindings().len(), 325);
    refusal(
        &[wide::vs::entry::MAIN, wide::fs::entry::MAIN],
        ErrorKind::BlockLayout,
        "set 1, binding 0",
    );
}
