//! The same judgement through wgpu, on each of the ways that can run here.

use crate::blocks::{Filled, Shader, fill, judge, wire};
use crate::invented::{PORTABLE, SEED, WGSL};
use crate::visitor::Place;
use fastrand::Rng;
use spirv_inlay::EntryPoint;
use spirv_inlay_device_tests::backends::{Way, run};
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::wgpu::Gpu;
use wgpu::Features;

/// How many blocks are wrong, and how many are in shaders that were refused.
pub fn count(name: &str, gpu: &Gpu, way: Way) -> (usize, usize) {
    let shaders = if way == Way::Text { WGSL } else { PORTABLE };
    count_with(name, shaders, |entry, buffers, push| {
        run(gpu, way, entry, buffers, push)
    })
}

pub fn count_with(
    name: &str,
    shaders: &[Shader],
    mut run: impl FnMut(EntryPoint<'_>, &[(u32, &[u8])], Option<(u32, &[u8])>) -> Result<Vec<Vec<u8>>>,
) -> (usize, usize) {
    let (mut random, mut blocks, mut wrong, mut refused) = (Rng::with_seed(SEED), 0, 0, 0);
    for shader in shaders {
        let filled = Vec::from_iter(shader.blocks.iter().map(|block| fill(block, &mut random)));
        let wire = wire(&filled);
        let (mut buffers, mut push) = (vec![(0, &wire[..])], None);
        for Filled { place, bytes, .. } in &filled {
            match *place {
                Place::Binding(_, binding) => buffers.push((binding, bytes)),
                Place::Push(offset) => push = Some((offset, &bytes[..])),
            }
        }
        blocks += filled.len();
        match run(shader.entry, &buffers, push) {
            Ok(output) => {
                let output = buffers
                    .iter()
                    .map(|(binding, _)| *binding)
                    .zip(output)
                    .collect();
                for faults in judge(shader, &filled, &output)
                    .iter()
                    .filter(|faults| !faults.is_empty())
                {
                    println!("WRONG on {name} in {}: {}", shader.file, faults[0]);
                    wrong += 1;
                }
            }
            Err(error) => {
                println!("REFUSED on {name} in {}: {error}", shader.file);
                refused += filled.len();
            }
        }
    }
    println!("way {name} blocks {blocks} refused {refused} wrong {wrong}");
    assert_ne!(blocks, 0, "no block was invented");
    (wrong, refused)
}

#[test]
fn every_backend_reads_what_rust_wrote() {
    let on_vulkan = [
        validated(|validation| {
            Ok(count(
                "vulkan",
                &Gpu::open(Features::IMMEDIATES, validation)?,
                Way::Spirv,
            ))
        }),
        count(
            "wgsl",
            &Gpu::open(Features::IMMEDIATES, None).unwrap(),
            Way::Wgsl,
        ),
    ];
    let on_gl = count(
        "gl",
        &Gpu::open_gl(Features::IMMEDIATES).unwrap(),
        Way::Spirv,
    );
    assert_eq!(
        (on_vulkan, on_gl),
        ([(0, 0); 2], (0, 0)),
        "with PROPERTY_SEED={SEED}"
    );
}

#[test]
fn without_the_rewrite_they_do_not() {
    let (wrong, refused) = count(
        "unrewritten",
        &Gpu::open(Features::IMMEDIATES, None).unwrap(),
        Way::WgslOfOriginal,
    );
    assert!(wrong + refused > 0);
}
