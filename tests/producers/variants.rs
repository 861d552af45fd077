//! Variants in HLSL and Slang, with a struct of the user's.

use spirv_inlay::ash_0_38::BufferRange;
use spirv_inlay::{Pipeline, Program, ShaderLayout, ShaderSet, Stage};

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable, ShaderLayout)]
#[repr(C)]
pub struct Sums {
    value: f32,
    extra: f32,
}

mod sums {
    spirv_inlay::shader! {
        path: "shaders/sums.hlsl",
        stage: "compute",
        entry: "main",
        variants: { EXTRA: bool, WIDTH: { Narrow: 2, Wide: 8 } },
        except: [{ EXTRA: true, WIDTH: Narrow }],
        types: { Sums: super::Sums },
        shaders: { hlsl: {}, slang: { lang: "slang" } },
    }
}

const HLSL: Program = Program::link(&[sums::hlsl::entry::MAIN]);
const SLANG: Program = Program::link(&[sums::slang::entry::MAIN]);

#[derive(ShaderSet)]
#[inlay(matches = [HLSL, SLANG])]
struct Results {
    result: BufferRange<[f32]>,
}

#[test]
fn each_variant_has_its_own_workgroup() {
    const BOTH: [Pipeline<Results, Sums>; 2] = [Pipeline::compute(HLSL), Pipeline::compute(SLANG)];
    for pipeline in BOTH {
        let groups = sums::Variant::ALL.iter().map(|variant| {
            let chosen = pipeline.variant(variant).unwrap();
            chosen
                .entry(Stage::Compute)
                .unwrap()
                .group_counts([16, 1, 1])
                .unwrap()[0]
        });
        assert_eq!(Vec::from_iter(groups), [8, 2, 2]);
    }
}
