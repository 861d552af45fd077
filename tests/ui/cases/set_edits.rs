//! Shader edits that a set no longer fits. The first line is the twin of all the others.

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

// A pipeline does not repeat the error of its set.
const GRADING: Pipeline<Longer> = Pipeline::compute(Program::link(&[grade::entry::MAIN]));

fn main() {}
