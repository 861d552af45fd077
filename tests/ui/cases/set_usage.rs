//! Mistakes in a set's own fields and attributes, and the twins that follow each help.

use spirv_inlay::ash_0_38::{BufferRange, CombinedImageSampler, StorageImage};
use spirv_inlay::{ImageFormat, ShaderSet};

mod cs {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        #extension GL_EXT_nonuniform_qualifier : require
        layout(set = 0, binding = 0) buffer Total { float sum; } total;
        layout(set = 1, binding = 0) uniform usamplerCubeArray probes;
        layout(set = 2, binding = 0, r32ui) uniform uimage2D marks;
        layout(set = 3, binding = 0) buffer Words { uint items[]; } words[];
        layout(set = 3, binding = 0) buffer Floats { float items[]; } floats[];
        void main() { total.sum = textureSize(probes, 0).x + imageSize(marks).x + words[uint(total.sum)].items[0] + floats[uint(total.sum)].items[0]; }
    " }
}
use cs::entry::MAIN;

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct Misspelled {
    totals: BufferRange<cs::Total>,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct Renamed {
    #[inlay(rename = "total")]
    totals: BufferRange<cs::Total>,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct WrongBlock {
    total: BufferRange<cs::Words>,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct TwoSets {
    total: BufferRange<cs::Total>,
    probes: CombinedImageSampler,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct PlainImage {
    probes: CombinedImageSampler,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct DescribedImage {
    #[inlay(image = "cube_array", sample = "uint")]
    probes: CombinedImageSampler,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct NoFormat {
    marks: StorageImage,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct WithFormat {
    #[inlay(format = ImageFormat::R32ui)]
    marks: StorageImage,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct NotAliased {
    #[inlay(count = 8)]
    words: Vec<BufferRange<cs::Words>>,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct NoCount {
    #[inlay(aliased)]
    words: Vec<BufferRange<cs::Words>>,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct Heap {
    #[inlay(aliased, count = 8)]
    words: Vec<BufferRange<cs::Words>>,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct Misplaced {
    #[inlay(image = "cube")]
    total: BufferRange<cs::Total>,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct UnknownShape {
    #[inlay(image = "cube-array")]
    probes: CombinedImageSampler,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct NoDescriptor {
    total: cs::Total,
}

#[derive(ShaderSet)]
struct NoProgram {
    total: BufferRange<cs::Total>,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct Generic<'a> {
    total: &'a BufferRange<cs::Total>,
}

fn main() {}
