//! The shaders, and all that the host gives them.

use spirv_inlay::ash_0_38::{BufferRange, CombinedImageSampler, SampledImage, StorageImage};
use spirv_inlay::{EntryPoint, ImageFormat, Pipeline, Program, ShaderSet, Target};

/// The GLSL passes, which share the structs of `common.glsl`.
pub mod mesh {
    spirv_inlay::shader! {
        vulkan_version: "1.2",
        shaders: {
            common: { header: "../shaders/renderer/common.glsl", consts: ["MAX_TEXTURES", "FLAG_*", "LIGHT_*"] },
            cull: { path: "../shaders/renderer/cull.comp" },
            vs: { path: "../shaders/renderer/mesh.vert" },
            fs: {
                path: "../shaders/renderer/mesh.frag",
                variants: { TEXTURED: bool, GLOW: bool, LIGHTING: { Diffuse: 0, Specular: 1 } },
            },
        },
    }
}

/// The Slang pass. Its SPIR-V is committed in `inlay-spirv/`, so it builds without slangc.
pub mod post {
    // Older validation layers do not know Slang as a source language, so that is stripped.
    spirv_inlay::shader! { path: "../shaders/renderer/post.slang", consts: ["Tonemap"], strip: true }
}

const CULL: Program = Program::link(&[mesh::cull::entry::MAIN]);
const MESH: Program = Program::link(&[mesh::vs::entry::MAIN, mesh::fs::entry::MAIN]);
const POST: Program = Program::link(&[post::entry::TONEMAP]);

/// Every entry point, for opening the device.
pub fn entries() -> Vec<EntryPoint<'static>> {
    [CULL, MESH, POST]
        .iter()
        .flat_map(Program::entries)
        .collect()
}

/// The format of the picture.
pub(super) const RESULT: ImageFormat = ImageFormat::Rgba8;

/// One set serves all passes. Its `frame` is compared with the GLSL block and with the Slang copy.
#[derive(ShaderSet)]
#[inlay(matches = [CULL, MESH, POST])]
pub(super) struct Frame {
    pub frame: BufferRange<mesh::Frame>,
    pub materials: BufferRange<[mesh::Material]>,
    pub textures: [CombinedImageSampler; mesh::common::consts::MAX_TEXTURES as usize],
}

#[derive(ShaderSet)]
#[inlay(matches = CULL)]
pub(super) struct Draws {
    pub draws: BufferRange<[mesh::DrawCmd]>,
    pub counts: BufferRange<mesh::Counts>,
}

#[derive(ShaderSet)]
#[inlay(matches = POST)]
pub(super) struct Images {
    pub hdr: SampledImage,
    pub glow: SampledImage,
    #[inlay(format = RESULT)]
    pub result: StorageImage,
}

const TARGETS: &[Target] = &[Target::FLOAT.named("color"), Target::FLOAT.named("glow")];

pub(super) const CULLING: Pipeline<(Frame, Draws), mesh::cull::Push> = Pipeline::compute(CULL);
pub(super) const DRAWING: Pipeline<Frame, mesh::vs::Push> = Pipeline::graphics(MESH, &[], TARGETS);
pub(super) const GRADING: Pipeline<(Frame, Images), post::Push> = Pipeline::compute(POST);
