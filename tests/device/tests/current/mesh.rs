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

#[test]
fn a_push_constant_goes_through_the_payload_to_the_target() {
    let pixel = validated(|validation| {
        let gpu = super::open(DRAW, Default::default(), validation)?;
        let (arena, format) = (Arena::new(&gpu), vk::Format::R8G8B8A8_UNORM);
        let extension = ash::ext::mesh_shader::Device::new(&gpu.instance.raw, &gpu.device);
        let pipeline = arena.graphics(&DRAWING, &[format])?;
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
                extension.cmd_draw_mesh_tasks(commands, 1, 1, 1);
                Ok(())
            })?;
        }
        Ok(arena.download(target)?.get(1, 1))
    });
    assert_eq!(pixel, [255, 255, 0, 255]);
}
