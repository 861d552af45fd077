//! Buffers that are typed as slices or as bare values.

use spirv_inlay::ash_0_38::BufferRange;
use spirv_inlay::{Padded, ShaderSet};

spirv_inlay::shader! {
    stage: "compute", src: "
        #version 450
        layout(binding = 0) buffer Data { MEMBERS } data;
        void main() { data.items[0] *= 2; }
    ",
    shaders: {
        floats: { define: [("MEMBERS", "float items[];")] },
        with_header: { define: [("MEMBERS", "uint count; float items[];")] },
        points: { define: [("MEMBERS", "vec3 items[];")] },
        matrix: { define: [("MEMBERS", "mat4 items;")] },
        two_values: { define: [("MEMBERS", "mat4 items; float gain;")] },
    },
}

macro_rules! set {
    ($name:ident: $shader:ident, $contents:ty) => {
        #[derive(ShaderSet)]
        #[inlay(matches = $shader::entry::MAIN)]
        struct $name {
            data: BufferRange<$contents>,
        }
    };
}

set!(GainedHeader: with_header, [f32]);
set!(OtherElement: floats, [u32]);
set!(OtherStride: points, [[f32; 3]]);
set!(GainedMember: two_values, [[f32; 4]; 4]);
set!(OtherValue: matrix, [f32; 4]);

mod twins {
    use super::*;

    set!(GainedHeader: with_header, with_header::Data);
    set!(OtherElement: floats, [f32]);
    set!(OtherStride: points, [Padded<[f32; 3], 1>]);
    set!(GainedMember: two_values, two_values::Data);
    set!(OtherValue: matrix, [[f32; 4]; 4]);
}

fn main() {}
