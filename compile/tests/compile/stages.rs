//! Only the pragmas that the preprocessor reaches count, and large mesh shaders compile.

use spirv_inlay_reflect::Stage;

use crate::project::{Project, Shader, with_glsl_compilers};

fn stage(shader: &Shader) -> (Stage, (u8, u8)) {
    let interface = shader.interface();
    (interface.entry_points[0].stage, interface.version)
}

#[test]
fn a_condition_chooses_the_stage_and_its_version() {
    let source = "#version 460\n#if KIND == 1\n#pragma shader_stage(miss)
        #extension GL_EXT_ray_tracing : require\n#elif KIND == 2\n#include \"vertex.h\"
        #elif KIND == 3\n#pragma shader_stage(kernel)\n#elif !defined(GL_FRAGMENT_SHADER)\n#error no\n#endif\nvoid main() {}";
    for project in with_glsl_compilers() {
        project.write("vertex.h", "#pragma shader_stage(vertex)");
        let shader = project.file("x.frag", source);
        assert_eq!(stage(&shader), (Stage::Fragment, (1, 0)));
        assert_eq!(stage(&shader.define("KIND", "1")), (Stage::Miss, (1, 5)));
        assert_eq!(stage(&shader.define("KIND", "2")), (Stage::Vertex, (1, 0)));
        shader
            .define("KIND", "3")
            .fails_with(&["(kernel)` in x.frag names no stage"]);
        project
            .file("x.glsl", source)
            .fails_with(&["cannot tell which stage", "in a branch"]);
    }
}

#[test]
fn each_stage_of_one_file_is_stored_apart() {
    let source = "#version 450\n#ifdef VS\n#pragma shader_stage(vertex)\n#else\n#pragma shader_stage(compute)\n#endif\nvoid main() {}";
    let mut project = Project::new();
    for mode in ["write", "check"] {
        let shader = project.set("INLAY_STORE", mode).file("x.glsl", source);
        assert_eq!(stage(&shader).0, Stage::Compute);
        assert_eq!(stage(&shader.define("VS", "1")).0, Stage::Vertex);
        project.set("INLAY_COMPILER", "none");
    }
}

const MESH: &str =
    "#version 460\n#extension GL_EXT_mesh_shader : require\nlayout(local_size_x = 256) in;
    layout(triangles, max_vertices = 3, max_primitives = 512) out;\nvoid main() {}";

#[cfg(built_in_glslang)]
#[test]
fn a_mesh_workgroup_may_be_larger_than_every_device_allows() {
    let project = Project::new();
    assert_eq!(stage(&project.file("x.mesh", MESH)).0, Stage::Mesh);
    let task = "#version 460\n#extension GL_EXT_mesh_shader : require\nlayout(local_size_y = 1024) in;\nvoid main() {}";
    assert_eq!(stage(&project.file("x.task", task)).0, Stage::Task);
}

#[cfg(unix)]
#[test]
fn glslc_is_told_to_allow_a_large_mesh_workgroup() {
    let mut project = Project::new();
    let words = project
        .file("x.mesh", MESH.replace("256", "1").replace("512", "1"))
        .words();
    project
        .write("glslc.spv", crate::project::bytes(&words))
        .write("x.mesh", MESH);
    let glslc = |if_raised: &str| {
        format!(
            "for last; do :; done; case \"$*\" in *'=MaxMeshWorkGroupSizeX_EXT 1024'*) {if_raised};;
            *) echo \"x.mesh:3: error: 'local_size' : too large, see gl_MaxMeshWorkGroupSizeEXT\"; exit 1;; esac"
        )
    };
    let recent = glslc("cp \"$0.spv\" \"$last\"");
    assert_eq!(project.mock_glslc(&recent).path("x.mesh").words(), words);
    let old = glslc("echo 'glslc: error: -flimit error: invalid resource limit'; exit 1");
    project.mock_glslc(&old).path("x.mesh").fails_with(&[
        "too large",
        "x.mesh:3",
        "a recent shaderc or glslc",
    ]);
}
