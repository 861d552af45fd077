//! What wgpu cannot take is an error that names it, and wgpu does have trouble with each.

use crate::adapters::assert_refused;
use spirv_inlay::wgpu_31::{Layout, VertexBuffers, shader_module};
use spirv_inlay::{EntryPoint, ShaderLayout, VertexBuffer, VertexInput};
use wgpu::naga::{front::spv, valid};

/// What naga makes of a shader that the adapter refuses.
#[derive(Debug, PartialEq)]
enum Naga {
    Rejects,
    /// It says nothing, and the shader gets the wrong bytes.
    Accepts,
}

fn naga(entry: EntryPoint<'_>) -> Naga {
    let module = spv::Frontend::new(entry.words().iter().copied(), &Default::default()).parse();
    let mut validator =
        valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::all());
    if module.is_ok_and(|module| validator.validate(&module).is_ok()) {
        Naga::Accepts
    } else {
        Naga::Rejects
    }
}

macro_rules! refusals {
    ($($name:ident: $naga:ident, $parts:expr, { $($options:tt)* })*) => {$(
        #[test]
        fn $name() {
            mod shader {
                spirv_inlay::shader! { $($options)* }
            }
            assert_refused(shader_module(shader::entry::MAIN), &$parts);
            assert_eq!(naga(shader::entry::MAIN), Naga::$naga);
        }
    )*};
}

refusals! {
    address: Rejects, ["device addresses"], {
        stage: "compute", vulkan_version: "1.2", src: "#version 450
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Far { uint value; };
        layout(push_constant) uniform Push { Far far; };
        void main() { far.value = 1; }"
    }
    formatless: Rejects, ["`canvas`", "without a format"], {
        stage: "compute", src: "#version 450
        layout(binding = 0) uniform writeonly image2D canvas;
        void main() { imageStore(canvas, ivec2(0), vec4(1)); }"
    }
    texel_buffer: Rejects, ["`texels`", "storage texel buffer"], {
        stage: "compute", src: "#version 450
        layout(binding = 0, r32f) uniform imageBuffer texels;
        void main() { imageStore(texels, 0, vec4(1)); }"
    }
    image_atomic: Rejects, ["`imageAtomic…`"], {
        stage: "compute", src: "#version 450
        layout(binding = 0, r32ui) uniform uimage2D hits;
        void main() { imageAtomicAdd(hits, ivec2(0), 1); }"
    }
    buffer_array: Accepts, ["`many`", "array of buffers"], {
        stage: "compute", src: "#version 450
        layout(binding = 0) uniform Many { vec4 value; } many[2];
        shared float result;
        void main() { result = many[1].value.x; }"
    }
    geometry: Rejects, ["geometry stage"], {
        stage: "geometry", src: "#version 450
        layout(points) in;
        layout(points, max_vertices = 1) out;
        void main() {}"
    }
    bytes: Rejects, ["8-bit integers"], {
        stage: "compute", src: "#version 450
        #extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
        shared uint result;
        void main() { uint8_t low = uint8_t(result); result = uint(low * low); }"
    }
    capability: Rejects, ["`subgroupClustered"], {
        stage: "compute", vulkan_version: "1.1", src: "#version 450
        #extension GL_KHR_shader_subgroup_clustered : require
        shared uint result;
        void main() { result = subgroupClusteredAdd(1, 2); }"
    }
}

#[test]
fn passthrough_cannot_take_scalar_layout() {
    mod cs {
        spirv_inlay::shader! { stage: "compute", src: "#version 450
            #extension GL_EXT_scalar_block_layout : require
            layout(binding = 0, scalar) buffer Data { vec3 points[2]; };
            void main() { points[1] = points[0]; }"
        }
    }
    let main = cs::entry::MAIN;
    assert_refused(
        Layout::new(&main).passthrough(main),
        &["`scalarBlockLayout`"],
    );
}

#[test]
fn vertex_formats_and_strides() {
    mod vs {
        spirv_inlay::shader! { stage: "vertex", src: "#version 450
            layout(location = 0) in vec2 uv;
            void main() { gl_Position = uv.xyxy; }"
        }
    }

    #[derive(ShaderLayout)]
    #[repr(C)]
    struct Three {
        #[inlay(normalized)]
        uv: [u8; 3],
    }

    #[derive(ShaderLayout)]
    #[repr(C)]
    struct Short {
        #[inlay(normalized)]
        uv: [u8; 2],
    }

    let describe = |buffer| VertexBuffers::new(VertexInput::new(vs::entry::MAIN, &[buffer]));
    assert_refused(
        describe(VertexBuffer::per_vertex::<Three>()),
        &["`uv`", "3 of `uint8_t`"],
    );
    assert_refused(
        describe(VertexBuffer::per_vertex::<Short>()),
        &["`uv`", "2 bytes"],
    );
}
