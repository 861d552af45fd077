//! What a render pipeline can be bound in.

/// What [`GraphicsPipeline::bind`](super::GraphicsPipeline::bind) records into: a `RenderPass`, or
/// from wgpu 31 a `RenderBundleEncoder`.
///
/// Use it as a bound. Do not implement it: its methods are hidden, and change with any release.
// wgpu 30's own `RenderEncoder`, and its bundles, would borrow the pipeline and the sets for as long
// as they live.
pub trait Encoder {
    #[doc(hidden)]
    fn pipeline(&mut self, pipeline: &wgpu::RenderPipeline);
    #[doc(hidden)]
    fn bind_group(&mut self, number: u32, group: &wgpu::BindGroup, offsets: &[u32]);
    #[doc(hidden)]
    fn immediates(&mut self, offset: u32, bytes: &[u8]);
    #[doc(hidden)]
    fn vertices(&mut self, slot: u32, elements: wgpu::BufferSlice<'_>);
}

macro_rules! encoder {
    ($ty:ident) => {
        impl Encoder for wgpu::$ty<'_> {
            fn pipeline(&mut self, pipeline: &wgpu::RenderPipeline) {
                self.set_pipeline(pipeline);
            }

            fn bind_group(&mut self, number: u32, group: &wgpu::BindGroup, offsets: &[u32]) {
                self.set_bind_group(number, group, offsets);
            }

            fn immediates(&mut self, offset: u32, bytes: &[u8]) {
                self.set_immediates(offset, bytes);
            }

            fn vertices(&mut self, slot: u32, elements: wgpu::BufferSlice<'_>) {
                self.set_vertex_buffer(slot, elements);
            }
        }
    };
}

encoder!(RenderPass);
#[cfg(feature = "since-31")]
encoder!(RenderBundleEncoder);
