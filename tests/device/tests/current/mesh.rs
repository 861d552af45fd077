//! A task, a mesh and a fragment stage.

use ash::vk::{self, ImageUsageFlags as Usage};
use spirv_inlay::{Pipeline, Program, Target};
use spirv_inlay_device_tests::{Arena, validated};

spirv_inlay::shader! { shaders: {
    task: { stage: "task", src: "
        #version 460
        #extension GL_EXT_mesh_shader : require
        layout(local_size_x = 1) in;
        layout(push_constant) uniform Push { vec4 tint; };
        taskPayloadSharedEXT struct { float size; vec4 color; } batch;
        void main() { batch.size = 3; batch.color = tint; EmitMeshTasksEXT(1, 1, 1); }
    " },
    mesh: { stage: "mesh", src: "
        #version 460
        #extension GL_EXT_mesh_shader : require
        layout(local_size_x = 1) in;
        layout(triangles, max_vertices = 3, max_primitives = 1) out;
        taskPayloadSharedEXT struct { float size; vec4 color; } batch;
        layout(location = 0) perprimitiveEXT out vec4 face[];
        void main() {
            SetMeshOutputsEXT(3, 1);
            for (int i = 0; i < 3; i++)
                gl_MeshVerticesEXT[i].gl_Position = vec4(i == 1 ? batch.size : -1, i == 2 ? batch.size : -1, 0.5, 1);
            face[0] = batch.color;
            gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0, 1, 2);
        }
    " },
    fs: { stage: "fragment", vulkan_version: "1.2", src: "
        #version 460
        #extension GL_EXT_mesh_shader : require
        layout(location = 0) perprimitiveEXT in vec4 face;
        layout(location = 0) out vec4 color;
        void main() { color = face; }
    " },
} }

const DRAW: Program = Program::link(&[task::entry::MAIN, mesh::entry::MAIN, fs::entry::MAIN]);
const DRAWING: Pipeline<(), Push> = Pipeline::graphics(DRAW, &[], &[Target::FLOAT]);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, spirv_inlay::ShaderLayout)]
#[repr(C)]
struct Tasks {
    group_count_x: u32,
    group_count_y: u32,
    group_count_z: u32,
}

const ONE_TASK: Tasks = Tasks {
    group_count_x: 1,
    group_count_y: 1,
    group_count_z: 1,
};

#[test]
fn a_push_constant_goes_through_the_payload_to_the_target() {
    let pixel = validated(|validation| {
        let gpu = super::open(DRAW, Default::default(), validation)?;
        let (arena, format) = (Arena::new(&gpu), vk::Format::R8G8B8A8_UNORM);
        let extension = ash::ext::mesh_shader::Device::new(&gpu.instance.raw, &gpu.device);
        let pipeline = arena.graphics(&DRAWING, &[format])?;
        let tasks = arena.storage(&[ONE_TASK])?;
        let target = arena.image(
            [2, 2],
            format,
            Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC,
        )?;
        // SAFETY: all objects are of this device, which has the extension.
        unsafe {
            arena.render(&[(target, [0.0; 4])], |commands| {
                pipeline.bind(
                    &gpu.device,
                    commands,
                    (),
                    &Push {
                        tint: [1.0, 1.0, 0.0, 1.0],
                    },
                )?;
                pipeline.draw_mesh_tasks_indirect(&extension, commands, &tasks)?;
                Ok(())
            })?;
        }
        Ok(arena.download(target)?.get(1, 1))
    });
    assert_eq!(pixel, [255, 255, 0, 255]);
}

#[cfg(feature = "wgpu")]
#[test]
fn wgsl_draws_a_mesh_on_wgpu() -> spirv_inlay_examples::Result<()> {
    use spirv_inlay::wgpu_31::{GraphicsPipeline, required_features};
    use spirv_inlay_examples::setup::wgpu::{COLOR, Gpu, depth_test};
    mod wgsl {
        spirv_inlay::shader! { lang: "wgsl", vulkan_version: "1.2", src: "
            enable wgpu_mesh_shader;
            struct Corner { @builtin(position) clip: vec4f }
            struct Face { @builtin(triangle_indices) corners: vec3u }
            struct Mesh {
                @builtin(vertices) corners: array<Corner, 3>,
                @builtin(primitives) faces: array<Face, 1>,
                @builtin(vertex_count) corner_count: u32,
                @builtin(primitive_count) face_count: u32,
            }
            var<workgroup> made: Mesh;
            @mesh(made) @workgroup_size(1) fn build() {
                made.corner_count = 3;
                made.face_count = 1;
                made.corners[0].clip = vec4f(-1, -1, 0.5, 1);
                made.corners[1].clip = vec4f(3, -1, 0.5, 1);
                made.corners[2].clip = vec4f(-1, 3, 0.5, 1);
                made.faces[0].corners = vec3u(0, 1, 2);
            }
            @fragment fn paint() -> @location(0) vec4f { return vec4f(1, 1, 0, 1); }
        " }
    }
    const DRAW: Program = Program::link(&[wgsl::entry::BUILD, wgsl::entry::PAINT]);
    const DRAWING: Pipeline = Pipeline::graphics(DRAW, &[], &[Target::FLOAT]);

    let gpu = Gpu::open(required_features(DRAW), None)?;
    let pipeline = GraphicsPipeline::new(&gpu.device, &DRAWING, &[Some(COLOR.into())], |rest| {
        rest.depth_stencil = Some(depth_test());
    })?;
    let picture = gpu.render([64, 1], [0.0; 4], |pass| {
        pipeline.bind(pass, (), &())?;
        pass.draw_mesh_tasks(1, 1, 1);
        Ok(())
    })?;
    assert_eq!(picture.get(0, 0), [255, 255, 0, 255]);
    Ok(())
}
