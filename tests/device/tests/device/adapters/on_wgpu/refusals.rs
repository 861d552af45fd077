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
    std140_mat2: Rejects, ["`Look.warp`", "stride of 16", "would use 8"], {
        stage: "compute", src: "#version 450
        layout(binding = 0) uniform Look { float gain; mat2 warp; };
        shared float result;
        void main() { result = warp[1].x; }"
    }
    std140_mat2_array: Accepts, ["`Look.warps`", "stride of 16"], {
        stage: "compute", src: "#version 450
        layout(binding = 0) uniform Look { mat2 warps[2]; };
        shared float result;
        void main() { result = warps[1][1].x; }"
    }
    row_major_stripped: Accepts, ["`Skin.bones.pose`", "remove `row_major`"], {
        stage: "compute", strip: true, src: "#version 450
        struct Bone { vec4 tint; mat4 pose; };
        layout(binding = 0, row_major) buffer Skin { float gain; Bone bones[]; };
        void main() { bones[0].pose = bones[1].pose; }"
    }
    without_structs: Accepts, ["`Data.spin`", "row-major"], {
        stage: "compute", generate_structs: false, src: "#version 450
        layout(binding = 0, row_major) buffer Data { mat2 spin; };
        void main() { spin = mat2(1, 2, 3, 4); }"
    }
    scalar_offset: Rejects, ["`Data.color`", "byte 4", "multiple of 16"], {
        stage: "compute", src: "#version 450
        #extension GL_EXT_scalar_block_layout : require
        layout(binding = 0, scalar) buffer Data { float gain; vec3 color; };
        void main() { color = vec3(gain); }"
    }
    std430_uniform: Rejects, ["`Blur.weights`", "stride of 4"], {
        stage: "compute", src: "#version 450
        #extension GL_EXT_scalar_block_layout : require
        layout(binding = 0, std430) uniform Blur { float weights[4]; };
        shared float result;
        void main() { result = weights[1]; }"
    }
    descending: Rejects, ["`Data.early`", "order of their offsets"], {
        stage: "compute", src: "#version 450
        layout(binding = 0) buffer Data { layout(offset = 16) float late; layout(offset = 4) float early; };
        void main() { late = early; }"
    }
    address: Rejects, ["`Push.far`", "device address"], {
        stage: "compute", vulkan_version: "1.2", src: "#version 450
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Far { uint value; };
        layout(push_constant) uniform Push { Far far; };
        void main() { far.value = 1; }"
    }
    push_array: Rejects, ["`Push.planes`", "immediates"], {
        stage: "compute", src: "#version 450
        layout(push_constant) uniform Push { vec4 planes[2]; };
        shared float result;
        void main() { result = planes[1].x; }"
    }
    write_only: Rejects, ["`data`", "remove `writeonly`"], {
        stage: "compute", src: "#version 450
        layout(binding = 0) writeonly buffer Data { float value; } data;
        void main() { data.value = 1; }"
    }
    combined: Rejects, ["`albedo`", "combined", "`texture2D` and a `sampler`"], {
        stage: "fragment", src: "#version 450
        layout(binding = 0) uniform sampler2D albedo;
        layout(location = 0) out vec4 color;
        void main() { color = texture(albedo, vec2(0)); }"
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
    matrix_input: Rejects, ["`model`", "location 2", "one vector for each location"], {
        stage: "vertex", src: "#version 450
        layout(location = 2) in mat4 model;
        void main() { gl_Position = model[3]; }"
    }
    array_output: Rejects, ["`colors`", "array"], {
        stage: "vertex", src: "#version 450
        layout(location = 0) out vec4 colors[2];
        void main() { colors[1] = gl_Position = vec4(0); }"
    }
    geometry: Rejects, ["geometry stage"], {
        stage: "geometry", src: "#version 450
        layout(points) in;
        layout(points, max_vertices = 1) out;
        void main() {}"
    }
    bytes: Rejects, ["Int8"], {
        stage: "compute", src: "#version 450
        #extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
        shared uint result;
        void main() { uint8_t low = uint8_t(result); result = uint(low * low); }"
    }
    capability: Rejects, ["GroupNonUniformClustered"], {
        stage: "compute", vulkan_version: "1.1", src: "#version 450
        #extension GL_KHR_shader_subgroup_clustered : require
        shared uint result;
        void main() { result = subgroupClusteredAdd(1, 2); }"
    }
}

#[test]
fn passthrough_is_no_way_out_for_scalar_layout() {
    mod cs {
        spirv_inlay::shader! { stage: "compute", src: "#version 450
            #extension GL_EXT_scalar_block_layout : require
            layout(binding = 0, scalar) buffer Data { vec3 points[2]; };
            void main() { points[1] = points[0]; }"
        }
    }
    let main = cs::entry::MAIN;
    assert!(
        !shader_module(main)
            .unwrap_err()
            .to_string()
            .contains("passthrough")
    );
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
