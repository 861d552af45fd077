// The town as the camera sees it.
import super::{cube, scene::frame, sun};

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec3f,
}

@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Surface {
    let corner = cube::corner(vertex, instance);
    return Surface(frame.camera * vec4(corner.position, 1.0), corner.position, corner.normal, corner.color);
}

@fragment
fn paint(surface: Surface) -> @location(0) vec4f {
    return vec4(surface.color * sun::light(surface.position, surface.normal), 1.0);
}
