use super::Error;
use alloc::vec::Vec;
use spirv_inlay_core::adapter::refuse;
use spirv_inlay_core::{Scalar, VertexBuffer, VertexFormat, VertexInput, VertexPacking};
use wgpu::VertexStepMode;

/// The vertex buffer layouts of a pipeline. Slots count from 0, in the [`VertexInput`]'s order.
///
/// ```
/// use spirv_inlay::wgpu_31::VertexBuffers;
/// use spirv_inlay::{ShaderLayout, VertexBuffer, VertexInput};
///
/// mod vs {
///     spirv_inlay::shader! { stage: "vertex", src: "
///         #version 450
///         layout(location = 0) in vec3 position;
///         void main() { gl_Position = vec4(position, 1); }
///     " }
/// }
///
/// #[derive(ShaderLayout)]
/// #[repr(C)]
/// struct Vertex {
///     position: [f32; 3],
/// }
///
/// const INPUT: VertexInput = VertexInput::new(vs::entry::MAIN, &[VertexBuffer::per_vertex::<Vertex>()]);
///
/// let buffers = VertexBuffers::new(INPUT)?;
/// let layouts = buffers.layouts();
/// assert_eq!(layouts[0].as_ref().unwrap().attributes, wgpu::vertex_attr_array![0 => Float32x3]);
/// # Ok::<(), spirv_inlay::wgpu_31::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct VertexBuffers(Vec<(VertexBuffer, Vec<wgpu::VertexAttribute>)>);

impl VertexBuffers {
    /// The layouts of `input`.
    ///
    /// # Errors
    ///
    /// When wgpu has no format for a field, such as `[u8; 3]`, or a stride is no multiple of 4.
    pub fn new(input: VertexInput<'_>) -> Result<Self, Error> {
        let mut buffers: Vec<_> = input.buffers().map(|buffer| (buffer, Vec::new())).collect();
        for attribute in input.attributes() {
            let (name, ours) = (attribute.name(), attribute.format());
            let format = match ours.packing() {
                None => format(ours),
                Some(VertexPacking::Unorm10_10_10_2) => Some(wgpu::VertexFormat::Unorm10_10_10_2),
                #[cfg(feature = "since-31")]
                Some(VertexPacking::Snorm10_10_10_2) => Some(wgpu::VertexFormat::Snorm10_10_10_2),
                Some(VertexPacking::Unorm8x4Bgra) => Some(wgpu::VertexFormat::Unorm8x4Bgra),
                Some(packing) => refuse!(
                    Unsupported,
                    "the field `{name}` has the format {packing:?}, which this wgpu lacks\n\
                     help: give the shader the `u32`, and unpack it there"
                ),
            };
            let Some(format) = format else {
                refuse!(
                    Unsupported,
                    "the field `{name}` has {} of `{}`, for which wgpu has no vertex format\n\
                     help: give it four components, or 32-bit ones",
                    ours.component_count(),
                    ours.scalar().name()
                );
            };
            let (buffer, attributes) = &mut buffers[attribute.buffer() as usize];
            if buffer.stride() % 4 != 0 {
                refuse!(
                    Unsupported,
                    "the struct with the field `{name}` has {} bytes, but wgpu needs a multiple of 4\n\
                     help: add padding at its end",
                    buffer.stride()
                );
            }
            attributes.push(wgpu::VertexAttribute {
                format,
                offset: attribute.offset().into(),
                shader_location: attribute.location(),
            });
        }
        Ok(Self(buffers))
    }

    /// For `VertexState::buffers`.
    pub fn layouts(&self) -> Vec<Option<wgpu::VertexBufferLayout<'_>>> {
        let layouts = self
            .0
            .iter()
            .map(|(buffer, attributes)| wgpu::VertexBufferLayout {
                array_stride: buffer.stride().into(),
                step_mode: if buffer.is_per_instance() {
                    VertexStepMode::Instance
                } else {
                    VertexStepMode::Vertex
                },
                attributes,
            });
        layouts.map(Some).collect()
    }
}

macro_rules! formats {
    ($($scalar:ident $normalized:literal: $($count:literal $theirs:ident),*;)*) => {
        fn format(format: VertexFormat) -> Option<wgpu::VertexFormat> {
            match (format.scalar(), format.is_normalized(), format.component_count()) {
                $($((Scalar::$scalar, $normalized, $count) => Some(wgpu::VertexFormat::$theirs),)*)*
                _ => None,
            }
        }
    };
}

formats! {
    U8 false: 1 Uint8, 2 Uint8x2, 4 Uint8x4;
    U8 true: 1 Unorm8, 2 Unorm8x2, 4 Unorm8x4;
    I8 false: 1 Sint8, 2 Sint8x2, 4 Sint8x4;
    I8 true: 1 Snorm8, 2 Snorm8x2, 4 Snorm8x4;
    U16 false: 1 Uint16, 2 Uint16x2, 4 Uint16x4;
    U16 true: 1 Unorm16, 2 Unorm16x2, 4 Unorm16x4;
    I16 false: 1 Sint16, 2 Sint16x2, 4 Sint16x4;
    I16 true: 1 Snorm16, 2 Snorm16x2, 4 Snorm16x4;
    F16 false: 1 Float16, 2 Float16x2, 4 Float16x4;
    U32 false: 1 Uint32, 2 Uint32x2, 3 Uint32x3, 4 Uint32x4;
    I32 false: 1 Sint32, 2 Sint32x2, 3 Sint32x3, 4 Sint32x4;
    F32 false: 1 Float32, 2 Float32x2, 3 Float32x3, 4 Float32x4;
    F64 false: 1 Float64, 2 Float64x2, 3 Float64x3, 4 Float64x4;
}
