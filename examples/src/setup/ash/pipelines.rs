//! Pipelines and sets that live as long as their arena.

use super::{Arena, DEPTH, Destroy};
use crate::Result;
use ash::vk;
use spirv_inlay::ash_0_38::{ComputePipeline, GraphicsPipeline, Set, SetContents, SetPool};
use spirv_inlay::{Pipeline, PushList, SetList, ShaderSet};
use std::rc::Rc;

impl Arena<'_> {
    /// A descriptor set that holds `value`, whose handles are this arena's.
    pub fn set<S: SetContents>(&self, value: &S) -> Result<Set<S>> {
        // SAFETY: the pool is new, and all handles are of this device.
        unsafe {
            let mut pool = SetPool::new(&self.gpu.device, 1)?;
            let set = pool.create_set(&self.gpu.device, value);
            self.keep(pool);
            Ok(set?)
        }
    }

    /// A compute pipeline.
    pub fn compute<S: SetList, P: PushList + 'static>(
        &self,
        pipeline: &Pipeline<'_, S, P>,
    ) -> Result<Rc<ComputePipeline<S, P>>> {
        // SAFETY: the device was opened for these shaders, and the pipeline is new.
        unsafe {
            Ok(self.keep(ComputePipeline::new(
                &self.gpu.device,
                Default::default(),
                pipeline,
            )?))
        }
    }

    /// A pipeline for [`render`](Self::render): opaque triangles with a depth test, culled from behind.
    pub fn graphics<S: SetList, P: PushList + 'static>(
        &self,
        pipeline: &Pipeline<'_, S, P>,
        formats: &[vk::Format],
    ) -> Result<Rc<GraphicsPipeline<S, P>>> {
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport = vk::PipelineViewportStateCreateInfo::default()
            .viewport_count(1)
            .scissor_count(1);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default()
            .cull_mode(vk::CullModeFlags::BACK)
            .line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(true)
            .depth_compare_op(vk::CompareOp::LESS);
        let mut formats = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(formats)
            .depth_attachment_format(DEPTH);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .dynamic_state(&dynamic)
            .rasterization_state(&rasterization)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .push_next(&mut formats);
        // SAFETY: the device was opened for these shaders, and `info` borrows only what is alive.
        unsafe {
            Ok(self.keep(GraphicsPipeline::new(
                &self.gpu.device,
                Default::default(),
                pipeline,
                info,
            )?))
        }
    }
}

macro_rules! destroy {
    ($([$($generics:tt)*] $ty:ty,)*) => {$(
        impl<$($generics)*> Destroy for $ty {
            unsafe fn destroy(&self, device: &ash::Device) {
                // SAFETY: the caller makes the same promise.
                unsafe { <$ty>::destroy(self, device) };
            }
        }
    )*};
}

destroy! {
    [S: ShaderSet] SetPool<S>,
    [S: SetList, P: PushList] ComputePipeline<S, P>,
    [S: SetList, P: PushList] GraphicsPipeline<S, P>,
}
