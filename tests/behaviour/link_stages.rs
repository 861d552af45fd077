//! Whether each stage's inputs are fed by the stage before it.

use spirv_inlay::{EntryPoint, ErrorKind, Program};

/// A module for each shader, which has only these declarations, and the statement that uses them.
macro_rules! stages {
    ($($name:ident: $stage:literal, $declarations:literal, $body:literal $(, $flag:literal)?;)*) => {
        spirv_inlay::shader! {
            vulkan_version: "1.2",
            src: "
                #version 460
                #ifdef MESH
                #extension GL_EXT_mesh_shader : enable
                #endif
                #extension GL_EXT_ray_tracing : enable
                DECLARATIONS;
                void main() { BODY; }
            ",
            shaders: {
                $($name: { stage: $stage, define: [("DECLARATIONS", $declarations), ("BODY", $body) $(, $flag)?] },)*
            },
        }
    };
}

stages! {
    vs: "vertex", "layout(location = 0) out vec2 uv; layout(location = 0, component = 2) out float fog; layout(location = 1) out mat2 turn; layout(location = 3) out int spare", "uv = vec2(0)";
    fs: "fragment", "layout(location = 0) in vec2 coordinates", "vec2 x = coordinates";
    fs_component: "fragment", "layout(location = 0, component = 2) in float fog", "float x = fog";
    fs_other_component: "fragment", "layout(location = 0, component = 3) in float fog", "float x = fog";
    fs_matrix: "fragment", "layout(location = 1) in mat2 turn", "mat2 x = turn";
    fs_columns: "fragment", "layout(location = 1) in vec2 turn[2]", "vec2 x = turn[0]";
    fs_unsigned: "fragment", "layout(location = 3) flat in uint spare", "uint x = spare";
    fs_swapped: "fragment", "layout(location = 0) flat in int spare", "int x = spare";
    fs_flat: "fragment", "layout(location = 0) flat in vec2 uv", "vec2 x = uv";
    fs_block: "fragment", "layout(location = 0) in Varyings { vec2 uv; } v", "vec2 x = v.uv";

    tcs: "tess_ctrl", "layout(vertices = 3) out; layout(location = 0) in vec2 uv[]; layout(location = 0) out vec3 point[]; layout(location = 1) patch out vec4 plane", "point[gl_InvocationID] = uv[0].xyy";
    tes: "tess_eval", "layout(triangles) in; layout(location = 0) in vec3 point[]; layout(location = 1) patch in vec4 plane; layout(location = 0) out vec4 color", "color = plane + point[0].x";
    tes_no_patch: "tess_eval", "layout(triangles) in; layout(location = 1) in vec4 plane[]", "vec4 x = plane[0]";
    gs: "geometry", "layout(triangles) in; layout(points, max_vertices = 1) out; layout(location = 0) in vec4 color[]; layout(location = 0) out vec2 uv", "uv = color[2].xy";

    mesh: "mesh", "layout(points, max_vertices = 4, max_primitives = 4) out; layout(location = 0) out vec2 uv[]", "uv[0] = vec2(0)", "MESH";
    miss: "miss", "layout(location = 0) rayPayloadInEXT float hit", "hit = 0";
    compute: "compute", "layout(local_size_x = 1) in", "return";
}

#[track_caller]
fn refusal(entries: &[EntryPoint<'_>]) -> (ErrorKind, String) {
    let error = Program::try_link(entries).unwrap_err();
    (error.kind(), error.to_string())
}

#[test]
fn names_interpolation_and_spare_outputs_do_not_matter() {
    for fragment in [
        fs::entry::MAIN,
        fs_component::entry::MAIN,
        fs_matrix::entry::MAIN,
        fs_flat::entry::MAIN,
        fs_block::entry::MAIN,
    ] {
        let entries = [vs::entry::MAIN, fragment];
        let linked = Program::try_link(&entries).unwrap();
        assert_eq!(linked.entries().len(), 2);
    }
}

#[test]
fn an_input_needs_an_output_at_its_component() {
    let (kind, message) = refusal(&[vs::entry::MAIN, fs_other_component::entry::MAIN]);
    assert_eq!(kind, ErrorKind::MissingOutput);
    assert!(
        message.ends_with("where that stage has `fog`, at location 0, component 2"),
        "{message}"
    );
}

#[test]
fn an_input_needs_an_output_of_its_type() {
    for fragment in [fs_columns::entry::MAIN, fs_unsigned::entry::MAIN] {
        assert_eq!(
            refusal(&[vs::entry::MAIN, fragment]).0,
            ErrorKind::VariableType
        );
    }
}

#[test]
fn all_five_stages_link_in_any_order_despite_their_per_vertex_arrays() {
    const ALL: Program = Program::link(&[
        fs::entry::MAIN,
        tes::entry::MAIN,
        vs::entry::MAIN,
        gs::entry::MAIN,
        tcs::entry::MAIN,
    ]);
    assert_eq!(ALL.stages().bits(), 0x1F);
}

#[test]
fn only_the_stage_directly_before_counts() {
    let (kind, message) = refusal(&[
        vs::entry::MAIN,
        tcs::entry::MAIN,
        tes::entry::MAIN,
        fs::entry::MAIN,
    ]);
    assert_eq!(kind, ErrorKind::VariableType);
    assert!(message.contains("the output `color`"), "{message}");
}

#[test]
fn patch_must_be_on_both_sides() {
    let (kind, message) = refusal(&[vs::entry::MAIN, tcs::entry::MAIN, tes_no_patch::entry::MAIN]);
    assert_eq!(kind, ErrorKind::VariableType);
    assert!(message.contains("one is `patch`"), "{message}");
}

#[test]
fn a_mesh_stage_takes_the_vertex_stages_place() {
    assert!(Program::try_link(&[mesh::entry::MAIN, fs::entry::MAIN]).is_ok());
    assert_eq!(
        refusal(&[mesh::entry::MAIN, fs_matrix::entry::MAIN]).0,
        ErrorKind::MissingOutput
    );
    assert_eq!(
        refusal(&[mesh::entry::MAIN, vs::entry::MAIN]).0,
        ErrorKind::IncompatibleStages
    );
}

#[test]
fn only_ray_tracing_may_repeat_a_stage() {
    assert!(Program::try_link(&[miss::entry::MAIN; 2]).is_ok());
    for entry in [fs::entry::MAIN, compute::entry::MAIN] {
        assert_eq!(refusal(&[entry; 2]).0, ErrorKind::RepeatedStage);
    }
}

#[test]
fn an_input_in_the_place_of_another_is_sent_to_its_own() {
    let (kind, message) = refusal(&[vs::entry::MAIN, fs_swapped::entry::MAIN]);
    assert_eq!(kind, ErrorKind::VariableType);
    assert!(
        message.ends_with("help: put the input where that stage has `spare`, at location 3"),
        "{message}"
    );
}
