//! Shader edits that a set no longer fits.

use spirv_inlay::ash_0_38::{BufferRange, CombinedImageSampler, SampledImage, StorageImage};
use spirv_inlay::{ImageFormat, Pipeline, Program, ShaderSet};

mod grade {
    spirv_inlay::shader! { bytes: "../shaders/grade.spv" }
}

spirv_inlay::shader! {
    path: "../shaders/lit.frag",
    shaders: {
        good: {},
        new_binding: { define: [("MORE", "textureSize(decals, 0).x")] },
        longer: { define: [("SHADOWS", "3")] },
        shorter: { define: [("SHADOWS", "1")] },
        combined: { define: [("NOISE", "sampler2D")] },
        cube: { define: [("NOISE", "textureCube")] },
        unsigned: { define: [("NOISE", "utexture2D")] },
        flat_sky: { define: [("SKY", "sampler2D")] },
        format: { define: [("FORMAT", "rgba16f")] },
        reordered: { define: [("CAMERA", "float gamma; float exposure")] },
        moved: { define: [("CAMERA_BINDING", "7")] },
    },
}

macro_rules! frame {
    ($name:ident: $shader:ident $(, $variant:ident)?) => {
        #[derive(ShaderSet)]
        #[inlay(matches = $shader::entry::MAIN, matches = grade::entry::MAIN $(, matches = $variant::entry::MAIN)?)]
        struct $name {
            camera: BufferRange<$shader::Camera>,
            #[inlay(image = "cube")]
            sky: CombinedImageSampler,
            shadows: [CombinedImageSampler; 2],
            noise: SampledImage,
            #[inlay(format = ImageFormat::Rgba8)]
            history: StorageImage,
        }
    };
}

frame!(Good: good);
frame!(NewBinding: new_binding);
frame!(OneVariant: good, new_binding);
frame!(Longer: longer);
frame!(Shorter: shorter);
frame!(Combined: combined);
frame!(Cube: cube);
frame!(Unsigned: unsigned);
frame!(FlatSky: flat_sky);
frame!(Format: format);
frame!(Reordered: reordered);
frame!(Moved: moved);

// It says which `camera` it means, and lacks the other.
#[derive(ShaderSet)]
#[inlay(matches = grade::entry::MAIN, matches = moved::entry::MAIN)]
struct Namesake {
    #[inlay(binding = moved::bindings::CAMERA)]
    camera: BufferRange<moved::Camera>,
}

// A pipeline does not repeat the error of its set.
const GRADING: Pipeline<Longer> = Pipeline::compute(Program::link(&[grade::entry::MAIN]));

// `Good` is the twin of `Reordered` and `Moved`, whose shaders agree again.
mod twins {
    use super::*;

    macro_rules! frame {
        ($($name:ident: $shader:ident { $($fields:tt)* })*) => {$(
            #[derive(ShaderSet)]
            #[inlay(matches = $shader::entry::MAIN, matches = grade::entry::MAIN)]
            struct $name { $($fields)* }
        )*};
    }
    type Block = BufferRange<good::Camera>;
    type Both = CombinedImageSampler;
    use ImageFormat::{Rgba8, Rgba16f};

    frame! {
        // And of `OneVariant`.
        NewBinding: new_binding { camera: Block, #[inlay(image = "cube")] sky: Both, shadows: [Both; 2], noise: SampledImage, #[inlay(format = Rgba8)] history: StorageImage, decals: Both }
        Longer: longer { camera: Block, #[inlay(image = "cube")] sky: Both, shadows: [Both; 3], noise: SampledImage, #[inlay(format = Rgba8)] history: StorageImage }
        Shorter: shorter { camera: Block, #[inlay(image = "cube")] sky: Both, shadows: [Both; 1], noise: SampledImage, #[inlay(format = Rgba8)] history: StorageImage }
        Combined: combined { camera: Block, #[inlay(image = "cube")] sky: Both, shadows: [Both; 2], noise: Both, #[inlay(format = Rgba8)] history: StorageImage }
        Cube: cube { camera: Block, #[inlay(image = "cube")] sky: Both, shadows: [Both; 2], #[inlay(image = "cube")] noise: SampledImage, #[inlay(format = Rgba8)] history: StorageImage }
        Unsigned: unsigned { camera: Block, #[inlay(image = "cube")] sky: Both, shadows: [Both; 2], #[inlay(sample = "uint")] noise: SampledImage, #[inlay(format = Rgba8)] history: StorageImage }
        FlatSky: flat_sky { camera: Block, #[inlay(image = "2d")] sky: Both, shadows: [Both; 2], noise: SampledImage, #[inlay(format = Rgba8)] history: StorageImage }
        Format: format { camera: Block, #[inlay(image = "cube")] sky: Both, shadows: [Both; 2], noise: SampledImage, #[inlay(format = Rgba16f)] history: StorageImage }
        // And of `Namesake`.
        Moved: moved {
            #[inlay(binding = moved::bindings::CAMERA)] camera: Block, #[inlay(binding = grade::bindings::CAMERA)] grading: Block,
            #[inlay(image = "cube")] sky: Both, shadows: [Both; 2], noise: SampledImage, #[inlay(format = Rgba8)] history: StorageImage,
        }
    }
}

fn main() {}
