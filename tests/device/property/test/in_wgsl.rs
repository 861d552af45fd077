//! Blocks in WGSL: as SPIR-V through ash, and as text through wgpu.

use crate::invented::{SEED, WGSL};
use crate::{blocks, on_wgpu};
use spirv_inlay::wgpu_31::required_features;
use spirv_inlay_device_tests::backends::Way;
use spirv_inlay_examples::setup::wgpu::Gpu;
use wgpu::Features;

#[test]
fn ash_reads_what_rust_wrote() {
    blocks::judge_on_ash(WGSL);
}

#[test]
fn wgpu_reads_what_rust_wrote() {
    let features = WGSL.iter().fold(Features::empty(), |all, own| {
        all | required_features(&own.entry)
    });
    let counts = on_wgpu::count("wgsl-text", &Gpu::open(features, None).unwrap(), Way::Text);
    assert_eq!(counts, (0, 0), "with PROPERTY_SEED={SEED}");
}
