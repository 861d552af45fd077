//! Each shader writes its constants out, and the bytes must be those that `consts` packs to.

use spirv_inlay::prelude::*;
use spirv_inlay_device_tests::{Compute, Device};

#[track_caller]
fn assert_writes(words: &[u32], expected: &[u8]) {
    let blank = vec![0; expected.len()];
    let output = Compute::new(words)
        .storage(0, 0, &blank)
        .run(&Device::open());
    assert_eq!(output.buffer(0, 0), expected);
}

spirv_inlay::shader! {
    consts: ["*"], define: [("SCALE", 3)], vulkan_version: "1.1", strip: true,
    shaders: {
        glsl: { path: "values.comp" },
        glsl_by_glslc: { path: "values.comp", compiler: "glslc", optimize: "performance", define: [("SCALE", 1)] },
        hlsl_by_glslc: { path: "values.hlsl", stage: "compute", compiler: "glslc" },
        hlsl_by_slangc: { path: "values.hlsl", stage: "compute", compiler: "slangc" },
        slang: { path: "values.slang", consts: ["limits::HUGE"] },
    },
}

#[test]
fn glsl() {
    macro_rules! check {
        ($shader:ident) => {{
            use $shader::consts::*;
            let values = pack!($shader::Values {
                tiny: TINY,
                u8: BYTE,
                i16: SHORT,
                word: WORD,
                i64: LONG,
                huge: HUGE,
                f16: HALF,
                third: THIRD,
                negative_zero: NEGATIVE_ZERO,
                tau: TAU,
                count: COUNT,
                mask: MASK,
                is_large: IS_LARGE,
                sun: SUN,
                switches: SWITCHES,
                shear: SHEAR,
                taps: TAPS,
            });
            assert_writes($shader::WORDS, values.as_bytes());
        }};
    }
    check!(glsl);
    check!(glsl_by_glslc);
    assert_eq!(
        (glsl::consts::COUNT, glsl_by_glslc::consts::COUNT),
        (12, -1)
    );
}

#[test]
fn hlsl() {
    macro_rules! check {
        ($shader:ident) => {{
            use $shader::consts::*;
            let values = pack!($shader::Values {
                tau: TAU,
                count: COUNT,
                mask: MASK,
                is_large: IS_LARGE,
                zero: ZERO,
                corner: SHEAR[(0, 2)],
                sun: SUN,
                step: STEP,
                shear: SHEAR,
                weights: WEIGHTS,
            });
            assert_writes($shader::WORDS, values.as_bytes());
        }};
    }
    check!(hlsl_by_glslc);
    check!(hlsl_by_slangc);
}

#[test]
fn slang() {
    use slang::consts::*;
    let values = pack!(slang::Values {
        tonemap: Tonemap::ACES_FITTED,
        side: Side::RIGHT,
        huge: Limits::HUGE,
        f16: HALF,
        third: THIRD
    });
    assert_writes(slang::WORDS, values.as_bytes());
    assert_eq!(
        (Tonemap::NONE, Tonemap::REINHARD, Side::LEFT),
        (0_u8, 4_u8, -1)
    );
}
