//! A target that changes two addresses deep, wherever its block is compared.

use bytemuck::{Pod, Zeroable};
use spirv_inlay::ash_0_38::BufferRange;
use spirv_inlay::{DeviceAddress, Pipeline, Program, ShaderLayout, ShaderSet, pack};

macro_rules! shader {
    ($name:ident, $stage:literal, $vertex:literal $(, $($options:tt)*)?) => {
        mod $name {
            spirv_inlay::shader! { stage: $stage, vulkan_version: "1.2", define: [("VERTEX", $vertex)], $($($options)*,)? src: "
                #version 460
                #extension GL_EXT_buffer_reference : require
                struct Vertex { VERTEX };
                layout(buffer_reference) buffer Vertices { Vertex items[]; };
                layout(buffer_reference) buffer Mesh;
                layout(buffer_reference) buffer Mesh { Mesh next; Vertices vertices; };
                struct Model { Mesh mesh; };
                layout(binding = 0) buffer Scene { Model model; } scene;
                layout(push_constant) uniform Push { Mesh first; };
                void main() { scene.model.mesh.next.vertices.items[1].position = first.vertices.items[0].position; }
            " }
        }
    };
}

shader!(old, "compute", "vec4 position;");
shader!(same, "vertex", "vec4 position;");
shader!(longer, "compute", "vec4 position; vec4 tangent;");
shader!(retyped, "fragment", "uvec4 position;");

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
pub struct Vertex {
    position: [f32; 4],
}

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
pub struct Mesh {
    next: DeviceAddress<Mesh>,
    vertices: DeviceAddress<Vertex>,
}

#[derive(ShaderLayout)]
#[inlay(matches = longer::Model)]
#[repr(C)]
struct Derived {
    mesh: DeviceAddress<Mesh>,
}

#[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
#[repr(C)]
pub struct Model {
    mesh: DeviceAddress<Mesh>,
}

shader!(replaced, "compute", "vec4 position; vec4 tangent;", types: { Model: super::Model });

#[derive(ShaderSet)]
#[inlay(matches = longer::entry::MAIN)]
struct Stale {
    scene: BufferRange<old::Scene>,
}

#[derive(ShaderSet)]
#[inlay(matches = longer::entry::MAIN)]
struct Fresh {
    scene: BufferRange<longer::Scene>,
}

const PUSHED: Pipeline<Fresh, old::Push> = Pipeline::compute(Program::link(&[longer::entry::MAIN]));
const LINKED: Program = Program::link(&[same::entry::MAIN, retyped::entry::MAIN]);

fn fill(own: DeviceAddress<old::Vertex>, other: DeviceAddress<Vertex>) {
    pack!(old::Mesh { next: 0_u64, vertices: other });

    // The twins.
    pack!(old::Mesh { next: 0_u64, vertices: own });
    pack!(old::Mesh { next: 0_u64, vertices: other.convert() });
}

mod twins {
    use super::*;

    #[derive(ShaderLayout)]
    #[inlay(matches = old::Model)]
    #[repr(C)]
    struct Derived {
        mesh: DeviceAddress<Mesh>,
    }

    shader!(replaced, "compute", "vec4 position;", types: { Model: super::Model });
    shader!(fragment, "fragment", "vec4 position;");

    const PUSHED: Pipeline<Fresh, longer::Push> = Pipeline::compute(Program::link(&[longer::entry::MAIN]));
    const LINKED: Program = Program::link(&[same::entry::MAIN, fragment::entry::MAIN]);
}

fn main() {}
