// The 36 corners of each block, without a vertex buffer.
import super::scene::Block;

@group(0) @binding(1) var<storage> blocks: array<Block>;

struct Corner {
    position: vec3f,
    normal: vec3f,
    color: vec3f,
}

fn corner(vertex: u32, instance: u32) -> Corner {
    let axis = vertex / 12u;
    var normal = vec3f();
    normal[axis] = f32(vertex / 6u % 2u) * 2.0 - 1.0;
    let bits = array(0u, 1u, 2u, 2u, 1u, 3u)[vertex % 6u];
    var unit = normal;
    unit[(axis + 1u) % 3u] = f32(bits & 1u) * 2.0 - 1.0;
    unit[(axis + 2u) % 3u] = f32(bits >> 1u) * 2.0 - 1.0;
    let block = blocks[instance];
    return Corner(block.center + unit * block.half_size, normal, block.color);
}
