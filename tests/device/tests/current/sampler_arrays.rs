//! An array of combined samplers on wgpu, which needs a device with binding arrays.

use spirv_inlay::wgpu_31::{BlockBuffer, ComputePipeline, Set, required_features, shader_module};
use spirv_inlay::{Pipeline, Program, ShaderSet};
use spirv_inlay_device_tests::{backends::checked, validated};
use spirv_inlay_examples::picture::Picture;
use spirv_inlay_examples::setup::wgpu::Gpu;

spirv_inlay::shader! { stage: "compute", src: "#version 450
    layout(binding = 0) uniform sampler2D layers[2];
    layout(binding = 1) buffer Data { vec4 color; } data;
    vec4 lookup(sampler2D image) { return textureLod(image, vec2(0), 0); }
    void main() { data.color = lookup(layers[0]) + 2 * lookup(layers[int(data.color.x)]); }"
}

#[derive(ShaderSet)]
#[inlay(matches = entry::MAIN)]
struct Job {
    layers: [(wgpu::TextureView, wgpu::Sampler); 2],
    data: BlockBuffer<Data>,
}

const SAMPLING: Pipeline<Job> = Pipeline::compute(Program::link(&[entry::MAIN]));

#[test]
fn its_elements_are_split_and_passed_to_functions() {
    checked(shader_module(entry::MAIN).unwrap().source).unwrap();
    let result = validated(|validation| {
        let gpu = Gpu::open(required_features(&SAMPLING), validation)?;
        let (device, queue) = (&gpu.device, &gpu.queue);
        let layer = |pixel: [u8; 4]| {
            (
                gpu.texture(&Picture::from_fn([1, 1], |_, _| pixel)),
                device.create_sampler(&Default::default()),
            )
        };
        let data = BlockBuffer::new(
            device,
            bindings::DATA,
            &Data { color: [1.0; 4] },
            wgpu::BufferUsages::COPY_SRC,
        );
        let job = Job {
            layers: [[255, 0, 0, 0], [0, 255, 0, 0]].map(layer),
            data,
        };
        ComputePipeline::new(device, &SAMPLING)?.submit(
            device,
            queue,
            &Set::new(device, &job)?,
            &(),
            [1; 3],
        )?;
        Ok(job.data.read(device, queue)?)
    });
    assert_eq!(result.color, [1.0, 2.0, 0.0, 0.0]);
}
