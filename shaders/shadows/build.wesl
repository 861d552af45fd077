// Puts a tower on some of the plots, and counts them into the draw command.
import super::scene::{Block, SIDE};

struct Command {
    vertex_count: u32,
    instance_count: atomic<u32>,
    first_vertex: u32,
    first_instance: u32,
}

@group(0) @binding(0) var<storage, read_write> blocks: array<Block>;
@group(0) @binding(1) var<storage, read_write> command: Command;

fn add(block: Block) {
    blocks[atomicAdd(&command.instance_count, 1u)] = block;
}

@compute @workgroup_size(4, 4)
fn build(@builtin(global_invocation_id) plot: vec3u) {
    if any(plot.xy >= vec2(SIDE)) {
        return;
    }
    let dice = (plot.x * 7u + plot.y * plot.y * 3u + plot.x * plot.y) % 11u;
    if all(plot.xy == vec2(0u)) {
        command.vertex_count = 36u;
        add(Block(vec3(0.0, -0.1, 0.0), vec3(8.0, 0.1, 8.0), vec3(0.6)));
    } else if dice < 3u {
        let at = vec2f(plot.xy) - f32(SIDE - 1u) / 2.0;
        let height = 0.3 + 0.4 * f32(dice);
        let color = 0.55 + 0.4 * cos(at.x * 0.4 + at.y * 0.2 + vec3(0.0, 2.0, 4.0));
        add(Block(vec3(at.x, height, at.y), vec3(0.3, height, 0.3), color));
    }
}
