//! Combined samplers and composite varyings, in pictures.

use crate::adapters::assert_refused;
use spirv_inlay::wgpu_31::{
    GraphicsPipeline, Layout, Set, bind_combined, required_features, shader_module,
};
use spirv_inlay::{Matrix, Pipeline, Program, ShaderLayout, ShaderSet, Target, VertexBuffer};
use spirv_inlay_device_tests::{backends::checked, validated};
use spirv_inlay_examples::picture::Picture;
use spirv_inlay_examples::setup::wgpu::{COLOR, Gpu};
use wgpu::util::{BufferInitDescriptor, DeviceExt};

spirv_inlay::shader! { debug: true, vulkan_version: "1.3", shaders: {
    vs: { stage: "vertex", src: "#version 450
        layout(location = 0) in mat2 swap;
        layout(location = 0) out Varyings { vec2 uv[2]; mat2 turn; int layer; } o;
        void main() {
            o.uv[0] = vec2(0); o.uv[1] = vec2(0.25, 0.75); o.turn = swap; o.layer = 1;
            gl_Position = vec4(vec2(gl_VertexIndex & 2, gl_VertexIndex << 1 & 2) * 2 - 1, 0, 1);
        }" },
    fs: { stage: "fragment", src: "#version 450
        layout(binding = 0) uniform sampler2D albedo;
        layout(binding = 1) uniform sampler2D first;
        layout(binding = 2) uniform sampler2D second;
        layout(location = 0) in Varyings { vec2 uv[2]; mat2 turn; flat int layer; } i;
        layout(location = 0) out vec4 colors[1];
        vec4 lookup(sampler2D image, vec2 at) { return texture(image, at); }
        void main() {
            if (i.layer != 1) discard;
            colors[0] = vec4(lookup(albedo, i.turn * i.uv[1]).r, lookup(second, i.uv[i.layer]).g, texelFetch(first, ivec2(0), 0).b, textureSize(albedo, 0).x - 1);
        }" },
    flat_fs: { stage: "fragment", src: "#version 450
        layout(location = 0) flat in vec2 uv[2];
        layout(location = 0) out vec4 color;
        void main() { color = uv[1].xyxy; }" },
    narrow_fs: { stage: "fragment", src: "#version 450
        layout(location = 0) out vec2 color;
        void main() { color = vec2(1); }" },
    shadow_fs: { stage: "fragment", src: "#version 450
        layout(binding = 3) uniform sampler2DArrayShadow shadows;
        layout(location = 0) out float lit;
        float test(sampler2DArrayShadow map) { return texture(map, vec4(0)); }
        void main() { lit = test(shadows); }" },
} }

#[derive(ShaderLayout)]
#[repr(C)]
struct Instance {
    swap: Matrix<f32, 2, 2>,
}

#[derive(ShaderSet)]
#[inlay(matches = DRAW)]
struct Material {
    albedo: (wgpu::TextureView, wgpu::Sampler),
    first: (wgpu::TextureView, wgpu::Sampler),
    second: (wgpu::TextureView, wgpu::Sampler),
}

const DRAW: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);
const BUFFERS: &[VertexBuffer] = &[VertexBuffer::per_instance::<Instance>()];
const DRAWING: Pipeline<Material> = Pipeline::graphics(DRAW, BUFFERS, &[Target::FLOAT]);

#[test]
fn everyday_glsl_draws() {
    DRAW.entries()
        .for_each(|entry| drop(checked(shader_module(entry).unwrap().source).unwrap()));
    let picture = validated(|validation| {
        let gpu = Gpu::open(required_features(DRAW), validation)?;
        let device = &gpu.device;
        let lit = |at: (u32, u32), pixel: [u8; 4]| {
            let picture =
                Picture::from_fn([2, 2], |x, y| if (x, y) == at { pixel } else { [0; 4] });
            (
                gpu.texture(&picture),
                device.create_sampler(&Default::default()),
            )
        };
        let material = Material {
            albedo: lit((1, 0), [255, 0, 0, 0]),
            first: lit((0, 0), [0, 0, 255, 0]),
            second: lit((0, 1), [0, 255, 0, 0]),
        };
        let (pipeline, set) = (
            GraphicsPipeline::new(device, &DRAWING, &[Some(COLOR.into())], |_| {})?,
            Set::new(device, &material)?,
        );
        let swap = [0.0_f32, 1.0, 1.0, 0.0];
        let instances = device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents: bytemuck::bytes_of(&swap),
            usage: wgpu::BufferUsages::VERTEX,
        });
        gpu.paint([64, 4], |encoder, view| {
            let target = wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            };
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(target)],
                ..Default::default()
            });
            pipeline.bind(&mut pass, &set, &())?;
            pass.set_vertex_buffer(0, instances.slice(..));
            pass.draw(0..3, 0..1);
            Ok(())
        })
    });
    assert_eq!(picture.get(30, 2), [255; 4]);
}

#[test]
fn a_layout_has_both_halves_of_a_combined_sampler() {
    let (entry, gpu) = (
        shadow_fs::entry::MAIN,
        Gpu::open(wgpu::Features::empty(), None).unwrap(),
    );
    checked(shader_module(entry).unwrap().source).unwrap();
    let entries = Layout::new(&entry).entries(0).unwrap();
    assert!(matches!(
        entries[0].ty,
        wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            ..
        }
    ));
    assert_eq!(
        entries[1].ty,
        wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison)
    );
    let (view, sampler) = (
        gpu.texture(&Picture::from_fn([1, 1], |_, _| [0; 4])),
        gpu.device.create_sampler(&Default::default()),
    );
    let bound = bind_combined(shadow_fs::bindings::SHADOWS, &view, &sampler);
    assert_eq!(
        bound.map(|entry| entry.binding),
        [entries[0].binding, entries[1].binding]
    );
}

#[test]
fn what_wgpu_is_stricter_about_is_an_error() {
    const FLAT: Pipeline = Pipeline::graphics(
        Program::link(&[vs::entry::MAIN, flat_fs::entry::MAIN]),
        BUFFERS,
        &[Target::FLOAT],
    );
    const NARROW: Pipeline = Pipeline::graphics(
        Program::link(&[vs::entry::MAIN, narrow_fs::entry::MAIN]),
        BUFFERS,
        &[Target::FLOAT],
    );
    let gpu = Gpu::open(wgpu::Features::empty(), None).unwrap();
    let create = |pipeline: &Pipeline| {
        GraphicsPipeline::new(&gpu.device, pipeline, &[Some(COLOR.into())], |_| {})
    };
    assert_refused(create(&FLAT), &["`uv` at location 0 is `smooth`", "`flat`"]);
    assert_refused(create(&NARROW), &["wgpu refuses the pipeline"]);
}
