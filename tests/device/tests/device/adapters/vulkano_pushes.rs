//! Push blocks for which vulkano works out another range than the shader has.

use crate::adapters::assert_refused;
use spirv_inlay::prelude::*;
use spirv_inlay::vulkano_0_35::{self as inlay, PushBlockExt, SetPool, layout_info, load};
use spirv_inlay::{EntryPoint, Matrix, Pipeline, Program, PushList, ShaderSet};
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::vulkano::{Gpu, host_memory, usage};
use std::sync::Arc;
use vulkano::buffer::{Buffer, BufferUsage, Subbuffer};
use vulkano::descriptor_set::{DescriptorSet, WriteDescriptorSet};
use vulkano::pipeline::compute::ComputePipelineCreateInfo;
use vulkano::pipeline::layout::PipelineLayoutCreateInfo;
use vulkano::pipeline::{ComputePipeline, PipelineBindPoint, PipelineLayout};
use vulkano::pipeline::{PipelineShaderStageCreateInfo, layout::PushConstantRange};
use vulkano::shader::ShaderStages;

mod shaders {
    spirv_inlay::shader! { shaders: {
        matrix: { stage: "compute", src: "
            #version 450
            layout(push_constant) uniform Matrices { mat4 model; mat3 normal; };
            layout(binding = 0) buffer Last { float last[]; };
            void main() { last[0] = normal[2].z; }
        " },
        array: { stage: "compute", src: "
            #version 450
            layout(push_constant) uniform Corners { layout(offset = 16) vec3 corners[2]; };
            layout(binding = 0) buffer Last { float last[]; };
            void main() { last[0] = corners[1].z; }
        " },
        beside: { stage: "compute", src: "
            #version 450
            layout(push_constant) uniform Beside { layout(offset = 44) float gain; };
            layout(binding = 0) buffer Last { float last[]; };
            void main() { last[0] = gain; }
        " },
        vs: { stage: "vertex", src: "
            #version 450
            layout(push_constant) uniform Pose { mat3 turn; };
            void main() { gl_Position = turn[2].xyzz; }
        " },
        fs: { stage: "fragment", src: "
            #version 450
            layout(push_constant) uniform Tints { layout(offset = 48) vec3 tints[2]; };
            layout(location = 0) out vec4 color;
            void main() { color = tints[1].xyzz; }
        " },
    } }
}
use shaders::{array, beside, fs, matrix, vs};

const MATRIX: Program = Program::link(&[matrix::entry::MAIN]);
const ARRAY: Program = Program::link(&[array::entry::MAIN]);

fn matrices() -> matrix::Matrices {
    matrix::Matrices {
        normal: Matrix::from_cols([[7.0; 3]; 3]),
        ..matrix::Matrices::ZERO
    }
}

fn corners() -> array::Corners {
    pack!(array::Corners {
        corners: [[7.0; 3]; 2]
    })
}

fn stage(gpu: &Gpu, entry: EntryPoint<'_>) -> Result<PipelineShaderStageCreateInfo> {
    Ok(PipelineShaderStageCreateInfo::new(load(
        gpu.device.clone(),
        entry,
    )?))
}

fn output(gpu: &Gpu) -> Result<Subbuffer<[f32]>> {
    let storage = usage(BufferUsage::STORAGE_BUFFER);
    Ok(Buffer::from_iter(
        gpu.memory.clone(),
        storage,
        host_memory(),
        [0.0],
    )?)
}

fn our_layout(gpu: &Gpu, entry: EntryPoint<'_>) -> Result<PipelineLayoutCreateInfo> {
    let info = layout_info(&entry, [&stage(gpu, entry)?]);
    Ok(info.into_pipeline_layout_create_info(gpu.device.clone())?)
}

/// The number that `entry` writes, after `push` has recorded its pushes.
fn run(
    gpu: &Gpu,
    entry: EntryPoint<'_>,
    layout: Arc<PipelineLayout>,
    push: impl FnOnce(
        &mut spirv_inlay_examples::setup::vulkano::Commands,
        Arc<PipelineLayout>,
    ) -> Result<()>,
) -> Result<f32> {
    let info = ComputePipelineCreateInfo::stage_layout(stage(gpu, entry)?, layout.clone());
    let (last, set_layout) = (output(gpu)?, layout.set_layouts()[0].clone());
    let writes = [WriteDescriptorSet::buffer(0, last.clone())];
    let set = DescriptorSet::new(gpu.descriptors.clone(), set_layout, writes, [])?;
    let mut commands = gpu.record()?;
    commands
        .bind_pipeline_compute(ComputePipeline::new(gpu.device.clone(), None, info)?)?
        .bind_descriptor_sets(PipelineBindPoint::Compute, layout.clone(), 0, set)?;
    push(&mut commands, layout)?;
    // SAFETY: the buffer has the one element that the shader writes.
    unsafe { commands.dispatch([1; 3])? };
    gpu.submit(commands)?;
    Ok(last.read()?[0])
}

#[test]
fn a_layout_from_ours_takes_the_whole_block() {
    validated(|validation| {
        let (gpu, main) = (Gpu::open(validation)?, matrix::entry::MAIN);
        let ours = PipelineLayout::new(gpu.device.clone(), our_layout(&gpu, main)?)?;
        let last = run(&gpu, main, ours, |commands, layout| {
            Ok(commands.push_block(layout, &matrices()).map(drop)?)
        });
        assert_eq!(last?, 7.0);

        let theirs = gpu.layout(&[stage(&gpu, main)?])?;
        assert_refused(
            gpu.record()?.push_block(theirs, &matrices()),
            &["[0..100]", "Matrices` has the bytes 0..108", "layout_info"],
        );
        Ok(())
    });
}

#[test]
fn the_last_stride_of_an_array_is_filled() {
    validated(|validation| {
        let (gpu, main) = (Gpu::open(validation)?, array::entry::MAIN);
        let ours = PipelineLayout::new(gpu.device.clone(), our_layout(&gpu, main)?)?;
        for layout in [ours, gpu.layout(&[stage(&gpu, main)?])?] {
            let last = run(&gpu, main, layout, |commands, layout| {
                Ok(commands.push_block(layout, &corners()).map(drop)?)
            });
            assert_eq!(last?, 7.0);
        }
        Ok(())
    });
}

#[test]
fn another_stages_data_in_that_stride_is_kept() {
    validated(|validation| {
        let (gpu, main) = (Gpu::open(validation)?, beside::entry::MAIN);
        let mut info = our_layout(&gpu, main)?;
        info.push_constant_ranges.push(PushConstantRange {
            stages: ShaderStages::VERTEX,
            offset: 16,
            size: 32,
        });
        let layout = PipelineLayout::new(gpu.device.clone(), info)?;
        let last = run(&gpu, main, layout, |commands, layout| {
            commands.push_block(layout.clone(), &pack!(beside::Beside { gain: 3.0 }))?;
            Ok(commands.push_block(layout, &corners()).map(drop)?)
        });
        assert_eq!(last?, 3.0);
        Ok(())
    });
}

#[test]
fn each_stage_gets_the_longer_of_both_ranges() {
    const DRAW: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);
    validated(|validation| {
        let gpu = Gpu::open(validation)?;
        let stages = [stage(&gpu, vs::entry::MAIN)?, stage(&gpu, fs::entry::MAIN)?];
        let ranges = layout_info(DRAW, &stages).push_constant_ranges;
        assert_eq!(
            Vec::from_iter(ranges.iter().map(|own| (own.stages, own.offset, own.size))),
            [
                (ShaderStages::VERTEX, 0, 44),
                (ShaderStages::FRAGMENT, 48, 32)
            ]
        );
        Ok(())
    });
}

#[derive(ShaderSet)]
#[inlay(matches = MATRIX, matches = ARRAY)]
struct Results {
    last: Subbuffer<[f32]>,
}

fn dispatch<P: PushList>(gpu: &Gpu, pipeline: &Pipeline<'_, Results, P>, push: &P) -> Result<f32> {
    let pipeline = inlay::ComputePipeline::new(gpu.device.clone(), None, pipeline)?;
    let results = Results { last: output(gpu)? };
    let set = SetPool::new(gpu.descriptors.clone())?.create_set(&results)?;
    let mut commands = gpu.record()?;
    // SAFETY: the buffer has the one element that the shader writes.
    unsafe { pipeline.dispatch(&mut commands, &set, push, [1; 3])? };
    gpu.submit(commands)?;
    Ok(results.last.read()?[0])
}

#[test]
fn a_pipeline_takes_both_kinds_of_block() {
    validated(|validation| {
        let gpu = Gpu::open(validation)?;
        assert_eq!(
            dispatch(&gpu, &Pipeline::compute(MATRIX), &matrices())?,
            7.0
        );
        assert_eq!(dispatch(&gpu, &Pipeline::compute(ARRAY), &corners())?, 7.0);
        Ok(())
    });
}
