//! Mistakes in a set's own fields and attributes, and the twins that follow each help.

use spirv_inlay::ash_0_38::{BufferRange, CombinedImageSampler, StorageImage};
use spirv_inlay::resource::StorageBuffer;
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
struct WrongBlock {
    total: BufferRange<cs::Words>,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct TwoSets {
    total: BufferRange<cs::Total>,
    #[inlay(image = "cube_array", sample = "uint")]
    probes: CombinedImageSampler,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct PlainImage {
    probes: CombinedImageSampler,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct NoFormat {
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
struct Misplaced {
    #[inlay(image = "cube")]
    total: BufferRange<cs::Total>,
}

#[derive(ShaderSet)]
#[inlay(matches = MAIN)]
struct UnknownShape {
    #[inlay(image = "cube-array", sample = "uint")]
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

mod nameless {
    spirv_inlay::shader! { bytes: "../../producers/shaders/nameless.vert.spv" }
}

macro_rules! sets {
    ($($name:ident: $program:path { $($fields:tt)* })*) => {$(
        #[derive(ShaderSet)]
        #[inlay(matches = $program)]
        struct $name { $($fields)* }
    )*};
}

sets! {
    Untyped: MAIN { total: BufferRange<StorageBuffer> }
    AnArray: MAIN { total: [BufferRange<cs::Total>; 2] }
    NoArray: MAIN { #[inlay(aliased)] words: BufferRange<cs::Words> }
    Multisampled: MAIN { #[inlay(multisampled)] probes: CombinedImageSampler }
    OnlyMultisampled: MAIN { #[inlay(image = "cube_array", sample = "uint", multisampled)] probes: CombinedImageSampler }
    Nameless: nameless::entry::MAIN { camera: BufferRange<nameless::Set0Binding0>, set0_binding1: BufferRange<nameless::Set0Binding1> }
}

mod twins {
    use super::*;

    sets! {
        // And of `WrongBlock`, `Misplaced`, `NoDescriptor`, `NoProgram`, `Generic`, `Untyped` and `AnArray`.
        Misspelled: MAIN { total: BufferRange<cs::Total> }
        // And of `UnknownShape`, `Multisampled`, `OnlyMultisampled`, and with the one above of `TwoSets`.
        PlainImage: MAIN { #[inlay(image = "cube_array", sample = "uint")] probes: CombinedImageSampler }
        NoFormat: MAIN { #[inlay(format = ImageFormat::R32ui)] marks: StorageImage }
        // And of `NoCount` and `NoArray`.
        NotAliased: MAIN { #[inlay(aliased, count = 8)] words: Vec<BufferRange<cs::Words>> }
        Nameless: nameless::entry::MAIN { #[inlay(rename = "Set0Binding0")] camera: BufferRange<nameless::Set0Binding0>, set0_binding1: BufferRange<nameless::Set0Binding1> }
    }

    mod or {
        use super::*;

        sets! {
            Misspelled: MAIN { #[inlay(rename = "total")] totals: BufferRange<cs::Total> }
            Untyped: MAIN { #[inlay(aliased)] total: BufferRange<StorageBuffer> }
            NoArray: MAIN { #[inlay(aliased)] words: [BufferRange<cs::Words>; 8] }
        }
    }
}

fn main() {}
