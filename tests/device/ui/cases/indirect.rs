//! An indirect call takes only the command that it reads, and a pipeline only its own sets.

use spirv_inlay::ShaderSet;
use spirv_inlay::wgpu_31::{BlockBuffer, GraphicsPipeline, Set};

spirv_inlay::shader! {
    stage: "compute", src: "
        #version 450
        struct Command { MEMBERS };
        layout(binding = 0) buffer Draws { Command commands[]; };
        void main() { commands[0].indexCount = 3; }
    ",
    shaders: {
        reordered: { define: [("MEMBERS", "uint instanceCount, indexCount, firstIndex; int vertexOffset; uint firstInstance;")] },
        preceded: { define: [("MEMBERS", "uint lod, indexCount, instanceCount, firstIndex; int vertexOffset; uint firstInstance;")] },
        unsigned: { define: [("MEMBERS", "uint indexCount, instanceCount, firstIndex, vertexOffset, firstInstance;")] },
        twin: { define: [("MEMBERS", "uint indexCount, instanceCount, firstIndex; int vertexOffset; uint firstInstance, lod;")] },
    },
}

fn draw(pipeline: &GraphicsPipeline, pass: &mut wgpu::RenderPass<'_>, device: &wgpu::Device) {
    _ = pipeline.draw_indexed_indirect(pass, &BlockBuffer::<[reordered::Command]>::zeroed(device, 1));
    _ = pipeline.draw_indexed_indirect(pass, &BlockBuffer::<[preceded::Command]>::zeroed(device, 1));
    _ = pipeline.draw_indexed_indirect(pass, &BlockBuffer::<unsigned::Command>::zeroed(device, 1));

    // The correct twin.
    _ = pipeline.draw_indexed_indirect(pass, &BlockBuffer::<[twin::Command]>::zeroed(device, 1));
}

#[derive(ShaderSet)]
#[inlay(matches = twin::entry::MAIN)]
struct Plans {
    draws: BlockBuffer<[twin::Command]>,
}

#[derive(ShaderSet)]
#[inlay(matches = twin::entry::MAIN)]
struct Others {
    draws: BlockBuffer<[twin::Command]>,
}

fn rebind(without: &GraphicsPipeline<(Others,)>, with: &GraphicsPipeline<(Plans,)>, pass: &mut wgpu::RenderPass<'_>, set: &Set<Plans>) {
    _ = without.bind_set(pass, set);

    // The correct twin.
    _ = with.bind_set(pass, set);
}

fn main() {}
