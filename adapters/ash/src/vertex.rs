use super::set::Ash;
use alloc::vec::Vec;
use ash::vk;
use spirv_inlay_core::adapter::{Convert, vulkan_format};
use spirv_inlay_core::{VertexFormat, VertexInput};

/// The vertex input state of a pipeline. Buffers are bound from 0, in the [`VertexInput`]'s order.
///
/// ```
/// use spirv_inlay::ash_0_38::VertexState;
/// use spirv_inlay::{ShaderLayout, VertexBuffer, VertexInput};
///
/// mod vs {
///     spirv_inlay::shader! { stage: "vertex", src: "
///         #version 450
///         layout(location = 0) in vec4 color;
///         void main() { gl_Position = color; }
///     " }
/// }
///
/// #[derive(ShaderLayout)]
/// #[repr(C)]
/// struct Vertex {
///     #[inlay(normalized)]
///     color: [u8; 4],
/// }
///
/// const INPUT: VertexInput = VertexInput::new(vs::entry::MAIN, &[VertexBuffer::per_vertex::<Vertex>()]);
///
/// let state = VertexState::new(INPUT);
/// assert_eq!(state.attributes()[0].format, ash::vk::Format::R8G8B8A8_UNORM);
/// assert_eq!(state.create_info().vertex_binding_description_count, 1);
/// ```
#[derive(Clone, Debug)]
pub struct VertexState {
    bindings: Vec<vk::VertexInputBindingDescription>,
    attributes: Vec<vk::VertexInputAttributeDescription>,
}

impl VertexState {
    /// The descriptions of `input`.
    pub fn new(input: VertexInput<'_>) -> Self {
        let bindings =
            (0..)
                .zip(input.buffers())
                .map(|(binding, buffer)| vk::VertexInputBindingDescription {
                    binding,
                    stride: buffer.stride(),
                    input_rate: if buffer.is_per_instance() {
                        vk::VertexInputRate::INSTANCE
                    } else {
                        vk::VertexInputRate::VERTEX
                    },
                });
        let attributes = input
            .attributes()
            .map(|attribute| vk::VertexInputAttributeDescription {
                location: attribute.location(),
                binding: attribute.buffer(),
                format: attribute.format().into(),
                offset: attribute.offset(),
            });
        Self {
            bindings: bindings.collect(),
            attributes: attributes.collect(),
        }
    }

    /// One for each buffer.
    pub fn bindings(&self) -> &[vk::VertexInputBindingDescription] {
        &self.bindings
    }

    /// One for each vector that the shader reads.
    pub fn attributes(&self) -> &[vk::VertexInputAttributeDescription] {
        &self.attributes
    }

    /// For `GraphicsPipelineCreateInfo::vertex_input_state`.
    pub fn create_info(&self) -> vk::PipelineVertexInputStateCreateInfo<'_> {
        vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&self.bindings)
            .vertex_attribute_descriptions(&self.attributes)
    }
}

impl Convert<VertexFormat, Ash> for vk::Format {
    fn convert(format: VertexFormat) -> Self {
        vulkan_format!(Self, format)
    }
}
