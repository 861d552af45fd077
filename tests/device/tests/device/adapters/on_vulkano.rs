use crate::adapters::assert_refused;
use spirv_inlay::prelude::*;
use spirv_inlay::vulkano_0_35::{
    HeaderBuffer, PushBlockExt, load, load_module, specialization_constants, try_write, write,
    write_elements,
};
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::setup::vulkano::{Gpu, host_memory, usage};
use spirv_inlay_examples::{Result, scene};
use vulkano::buffer::{Buffer, BufferUsage};
use vulkano::descriptor_set::DescriptorSet;
use vulkano::format::Format;
use vulkano::pipeline::graphics::vertex_input::VertexInputRate;
use vulkano::pipeline::graphics::{GraphicsPipelineCreateInfo, color_blend::ColorBlendState};
use vulkano::pipeline::{
    GraphicsPipeline, Pipeline, PipelineBindPoint, PipelineShaderStageCreateInfo,
};
use vulkano::render_pass::Subpass;

mod sum {
    spirv_inlay::shader! { ty: "compute", src: "
        #version 450
        layout(constant_id = 1) const int BIAS = 0;
        layout(constant_id = 2) const bool DOUBLE = false;
        layout(constant_id = 3) const float HALF = 0;
        layout(constant_id = 4) const int PER = 1;
        layout(binding = 2) readonly buffer Terms { int terms[]; };
        layout(binding = 5) buffer Sums { uvec2 len; int items[]; } sums;
        layout(push_constant) uniform Push { layout(offset = 16) int first; int second; } push;
        void main() {
            sums.len.y = sums.items.length();
            sums.items[0] = terms[1] * (DOUBLE ? 2 : 1) + BIAS + int(2 * HALF) + push.first;
            sums.items[2] = PER == 0 ? push.second : 100 / PER;
        }
    " }
}

mod wide {
    spirv_inlay::shader! { ty: "compute", src: "
        #version 450
        layout(binding = 0) buffer Data { double value; };
        void main() { value *= 2; }
    " }
}

mod headers {
    spirv_inlay::shader! { ty: "compute", src: "
        #version 450
        layout(constant_id = 0) const uint BINS = 64;
        layout(binding = 0) buffer Queue { uint total; uvec2 slots[]; } queue;
        layout(binding = 1) buffer Bins { uint total; uint counts[BINS]; } bins;
        void main() { queue.total = queue.slots.length(); bins.counts[1] = 1; }
    " }
}

const SPEC: sum::Specialization = sum::Specialization::new()
    .with_bias(-3)
    .with_double(true)
    .with_half(5.0);

fn run(gpu: &Gpu, entry: vulkano::shader::EntryPoint) -> Result<Vec<i32>> {
    let pipeline = gpu.compute_pipeline(entry)?;
    let (layout, storage) = (pipeline.layout().clone(), || {
        usage(BufferUsage::STORAGE_BUFFER)
    });
    let terms = Buffer::from_iter(gpu.memory.clone(), storage(), host_memory(), [0, 500])?;
    let sums = HeaderBuffer::from_data(
        gpu.memory.clone(),
        storage(),
        host_memory(),
        &sum::Sums::ZERO,
        &[0; 3],
    )?;
    let writes = [
        write_elements(sum::bindings::TERMS, terms),
        write(sum::bindings::SUMS, sums.clone()),
    ];
    let set = DescriptorSet::new(
        gpu.descriptors.clone(),
        layout.set_layouts()[0].clone(),
        writes,
        [],
    )?;

    let mut commands = gpu.record()?;
    commands
        .bind_pipeline_compute(pipeline)?
        .bind_descriptor_sets(PipelineBindPoint::Compute, layout.clone(), 0, set)?
        .push_block(
            layout,
            &pack!(sum::Push {
                first: 20_000,
                second: 9
            }),
        )?;
    // SAFETY: the buffers have every element that the shader touches.
    unsafe { commands.dispatch([1; 3])? };
    gpu.submit(commands)?;

    assert_eq!(sums.header().ok_or("no header")?.read()?.len, [0, 3]);
    Ok(sums.elements().read()?.to_vec())
}

#[test]
fn baked_and_specialized_modules_agree() {
    validated(|validation| {
        let (gpu, main) = (Gpu::open(validation)?, SPEC.specialize(sum::entry::MAIN)?);
        assert_eq!(
            run(&gpu, load(gpu.device.clone(), main)?)?,
            [21_007, 0, 100]
        );

        let module = load_module(gpu.device.clone(), main)?
            .specialize(specialization_constants(main).collect())?;
        assert_eq!(
            run(
                &gpu,
                module.entry_point(main.name()).ok_or("no entry point")?
            )?,
            [21_007, 0, 100]
        );

        // vulkano's own `specialize` panics on the division that the shader guards against.
        let guarded = SPEC.with_per(0);
        assert_eq!(
            run(
                &gpu,
                load(gpu.device.clone(), guarded.specialize(sum::entry::MAIN)?)?
            )?,
            [21_007, 0, 9]
        );
        Ok(())
    });
}

#[test]
fn errors_name_their_cause() {
    validated(|validation| {
        let gpu = Gpu::open(validation)?;
        let lacking = load(gpu.device.clone(), wide::entry::MAIN);
        assert_refused(
            lacking.map_err(|error| format!("{error:?}")),
            &["shader_float64"],
        );

        let empty = HeaderBuffer::<sum::Sums, i32>::new(
            gpu.memory.clone(),
            usage(BufferUsage::STORAGE_BUFFER),
            host_memory(),
            0,
        );
        assert_refused(
            empty.map_err(|error| format!("{error:?}")),
            &["len", "is 0"],
        );
        Ok(())
    });
}

/// Both calls gave room for the array with vulkano-shaders' structs.
#[test]
fn a_header_without_room_for_its_array_is_refused() {
    use headers::bindings::{BINS, QUEUE};
    validated(|validation| {
        let memory = Gpu::open(validation)?.memory;
        let storage = || usage(BufferUsage::STORAGE_BUFFER);
        let queue =
            Buffer::new_unsized::<headers::Queue>(memory.clone(), storage(), host_memory(), 1000)?;
        assert_refused(
            try_write(QUEUE, queue.clone()),
            &["has 8 bytes", "`queue`", "and 8 for each", "`HeaderBuffer`"],
        );
        let writing = std::panic::AssertUnwindSafe(|| write(QUEUE, queue));
        assert!(std::panic::catch_unwind(writing).is_err());

        let bins = Buffer::new_sized::<headers::Bins>(memory.clone(), storage(), host_memory())?;
        assert_refused(try_write(BINS, bins), &["has 4 bytes", "`bins`"]);

        let len = headers::Specialization::new().array_len::<headers::Bins>();
        let bins = HeaderBuffer::<headers::Bins, u32>::new(memory, storage(), host_memory(), len)?;
        assert_eq!(bins.as_bytes().size(), 260);
        assert_eq!(try_write(BINS, bins)?.binding(), 1);
        Ok(())
    });
}

/// vulkano and the layer both compare the vertex input with the shader.
#[test]
fn a_pipeline_takes_the_scenes_vertex_input() {
    validated(|validation| {
        let gpu = Gpu::open(validation)?;
        let vs = load(gpu.device.clone(), scene::vs::entry::MAIN)?;
        let state = spirv_inlay::VertexInput::new(scene::vs::entry::MAIN, scene::BUFFERS)
            .definition(&vs)?;
        let tint = &state.attributes[&6];
        assert_eq!(
            (tint.binding, tint.offset, tint.format),
            (1, 40, Format::R8G8B8A8_UNORM)
        );
        assert_eq!(
            (state.bindings[&0].stride, state.bindings[&1].stride),
            (32, 44)
        );
        assert!(matches!(
            state.bindings[&1].input_rate,
            VertexInputRate::Instance { divisor: 1 }
        ));

        let stages = [vs, load(gpu.device.clone(), scene::fs::entry::MAIN)?]
            .map(PipelineShaderStageCreateInfo::new);
        let pass = vulkano::single_pass_renderpass!(gpu.device.clone(), attachments: {
            color: { format: Format::R8G8B8A8_UNORM, samples: 1, load_op: DontCare, store_op: DontCare },
        }, pass: { color: [color], depth_stencil: {} })?;
        let info = GraphicsPipelineCreateInfo {
            stages: stages.iter().cloned().collect(),
            vertex_input_state: Some(state),
            input_assembly_state: Some(Default::default()),
            viewport_state: Some(Default::default()),
            rasterization_state: Some(Default::default()),
            multisample_state: Some(Default::default()),
            color_blend_state: Some(ColorBlendState::with_attachment_states(
                1,
                Default::default(),
            )),
            subpass: Subpass::from(pass, 0).map(Into::into),
            ..GraphicsPipelineCreateInfo::layout(gpu.layout(&stages)?)
        };
        GraphicsPipeline::new(gpu.device.clone(), None, info)?;
        Ok(())
    });
}
