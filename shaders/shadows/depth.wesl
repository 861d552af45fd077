// The town as the sun sees it.
import super::{cube::corner, scene::frame};

@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
    return frame.sun * vec4(corner(vertex, instance).position, 1.0);
}
