//! The host's row `r`, column `c` arrives as `m[r][c]` under both compilers of HLSL, and in Slang.
//!
//! The validation layer takes slangc's structs around matrix inputs for a type that no format has,
//! so only the picture judges those modules.

use ash::vk::{BufferUsageFlags, ImageUsageFlags as Usage};
use bytemuck::{Pod, Zeroable};
use spirv_inlay::prelude::*;
use spirv_inlay::{ColumnMajor, EntryPoint, Matrix, MatrixStorage, RowMajor};
use spirv_inlay::{Pipeline, Target, VertexBuffer};
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::setup::ash::{Arena, COLOR, Gpu};

spirv_inlay::shader! { vulkan_version: "1.2", shaders: {
    glslc: { path: "instance.hlsl", stage: "vertex", compiler: "glslc" },
    slangc: { path: "instance.hlsl", stage: "vertex", compiler: "slangc" },
    slang: { path: "instance.hlsl", stage: "vertex", lang: "slang" },
    fs: { stage: "fragment", src: "#version 450
        layout(location = 0) in vec4 color;
        layout(location = 0) out vec4 result;
        void main() { result = color; }" },
} }

fn numbered<const R: usize, const C: usize, S: MatrixStorage>(
    first: usize,
) -> Matrix<f32, R, C, S> {
    Matrix::from_fn(|row, column| (first + 10 * row + column) as f32)
}

fn paint<T: ShaderStruct>(entry: EntryPoint<'static>, instance: T, validates: bool) -> [u8; 4] {
    let (entries, buffers) = (
        [entry, fs::entry::MAIN],
        [VertexBuffer::per_instance::<T>()],
    );
    let drawing: Pipeline<'_> =
        Pipeline::graphics(Program::link(&entries), &buffers, &[Target::FLOAT]);
    let picture = validated(|validation| {
        let gpu = Gpu::for_shaders(&entries, validation.filter(|_| validates))?;
        let (device, arena) = (&gpu.device, Arena::new(&gpu));
        let pipeline = arena.graphics(&drawing, &[COLOR])?;
        let buffer = arena.buffer(BufferUsageFlags::VERTEX_BUFFER, instance.as_bytes())?;
        let target = arena.image([1, 1], COLOR, Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC)?;
        // SAFETY: every object is of this device, and the buffer has the one instance.
        unsafe {
            arena.render(&[(target, [0.5; 4])], |commands| {
                pipeline.bind(device, commands, (), &())?;
                device.cmd_bind_vertex_buffers(commands, 0, &[buffer.raw], &[0]);
                device.cmd_draw(commands, 3, 1, 0, 0);
                Ok(())
            })?;
        }
        arena.download(target)
    });
    picture.get(0, 0)
}

/// `$order` is that of the matrices that are not declared `row_major`.
macro_rules! arrives {
    ($($shader:ident: $order:ty, validates: $validates:literal;)*) => {$(
        #[test]
        fn $shader() {
            // Not in the shader's order, so that only the names can pair them.
            #[derive(Clone, Copy, Pod, Zeroable, ShaderLayout)]
            #[inlay(vertex = $shader::entry::MAIN)]
            #[repr(C)]
            struct Instance {
                bones: [Matrix<f32, 3, 2, $order>; 2],
                by_columns: Matrix<f32, 2, 3, $order>,
                by_rows: Matrix<f32, 2, 3, RowMajor>,
                model: Matrix<f32, 4, 4, $order>,
            }
            let instance = Instance {
                bones: [numbered(300), numbered(400)],
                by_columns: numbered(200),
                by_rows: numbered(100),
                model: numbered(0),
            };
            assert_eq!(paint($shader::entry::MAIN, instance, $validates), [255; 4]);
        }
    )*};
}

arrives! {
    glslc: RowMajor, validates: true;
    slangc: ColumnMajor, validates: false;
    slang: ColumnMajor, validates: false;
}
