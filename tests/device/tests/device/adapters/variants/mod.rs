//! Each variant draws what its shaders do under plain `define:`.

use super::assert_refused;
use spirv_inlay::{Pipeline, Program, ShaderSet, Target};
use spirv_inlay_examples::Result;
use std::collections::HashSet;

mod all {
    spirv_inlay::shader! {
        variants: { SHADED: bool, TINTED: bool, LEVEL: { Low: 1, High: 2 } },
        shaders: { vs: { path: "paint.vert" }, fs: { path: "paint.frag" } },
    }
}

const ALL: Program = Program::link(&[all::vs::entry::MAIN, all::fs::entry::MAIN]);
const TINT: all::fs::Tint = all::fs::Tint { green: 0.75 };
const PUSH: all::fs::Push = all::fs::Push {
    blue: 0.125,
    boost: 0.5,
};

/// Calls `$draw` with each variant's shaders under `define:`, in the order of `Variant::ALL`.
macro_rules! under_defines {
    ($draw:ident) => {
        under_defines!($draw: [] ["TINTED"] ["SHADED"] ["SHADED", "TINTED"])
    };
    ($draw:ident: $([$($flag:literal),*])*) => {
        [$(
            under_defines!($draw, [$($flag,)* ("LEVEL", 1)], { blue: PUSH.blue }),
            under_defines!($draw, [$($flag,)* ("LEVEL", 2)], { blue: PUSH.blue, boost: PUSH.boost }),
        )*]
    };
    ($draw:ident, $defines:tt, $push:tt) => {{
        mod plain {
            spirv_inlay::shader! { define: $defines, shaders: { vs: { path: "paint.vert" }, fs: { path: "paint.frag" } } }
        }
        use plain::{fs, vs};
        const PROGRAM: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);
        const PAINTING: Pipeline<Surface, fs::Push> = Pipeline::graphics(PROGRAM, &[], &[Target::FLOAT]);
        $draw!(&PAINTING, &fs::Push $push)
    }};
}

/// `$draw` gives the pixel of a pipeline and its push constants.
macro_rules! compare {
    ($draw:ident, $last:expr) => {
        const PAINTING: Pipeline<Surface, all::fs::Push> =
            Pipeline::graphics(ALL, &[], &[Target::FLOAT]);
        let mut pixels = Vec::new();
        for variant in all::Variant::ALL {
            pixels.push($draw!(&PAINTING.variant(variant)?, &PUSH));
        }
        assert_eq!(pixels, under_defines!($draw));
        assert_eq!(HashSet::<&[u8; 4]>::from_iter(&pixels).len(), 8);
        assert_eq!(pixels[7], $last);
    };
}

const UNCHOSEN: &[&str] = &["paint.vert", "variant("];

#[test]
fn on_ash() -> Result<()> {
    use ash::vk::{Format, ImageUsageFlags as Usage};
    use spirv_inlay_device_tests::{Arena, Device};

    #[derive(ShaderSet)]
    #[inlay(matches = ALL)]
    struct Surface {
        tint: spirv_inlay::ash_0_38::BufferRange<all::fs::Tint>,
    }
    let device = Device::open();
    let (gpu, arena) = (device.gpu(), Arena::new(device.gpu()));
    let (set, format) = (
        arena.set(&Surface {
            tint: arena.uniform(&TINT)?,
        })?,
        Format::R8G8B8A8_UNORM,
    );
    let image = arena.image(
        [2, 2],
        format,
        Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC,
    )?;
    macro_rules! draw {
        ($pipeline:expr, $push:expr) => {{
            let pipeline = arena.graphics($pipeline, &[format])?;
            // SAFETY: all objects are of this device, and the shader makes its own three vertices.
            unsafe {
                arena.render(&[(image, [0.0; 4])], |commands| {
                    pipeline.bind(&gpu.device, commands, &set, $push)?;
                    gpu.device.cmd_draw(commands, 3, 1, 0, 0);
                    Ok(())
                })?;
            }
            arena.download(image)?.get(1, 1)
        }};
    }
    compare!(draw, [64, 191, 191, 255]);
    assert_refused(arena.graphics(&PAINTING, &[format]), UNCHOSEN);
    Ok(())
}

#[cfg(feature = "wgpu")]
#[test]
fn on_wgpu() {
    use spirv_inlay::wgpu_31::{BlockBuffer, GraphicsPipeline, Set, required_features};
    use spirv_inlay_examples::setup::wgpu::{COLOR, Gpu, depth_test};

    #[derive(ShaderSet)]
    #[inlay(matches = ALL)]
    struct Surface {
        tint: BlockBuffer<all::fs::Tint>,
    }
    spirv_inlay_device_tests::validated(|validation| {
        let gpu = Gpu::open(required_features(ALL), validation)?;
        let (device, targets) = (&gpu.device, [Some(COLOR.into())]);
        let set = Set::new(
            device,
            &Surface {
                tint: BlockBuffer::from_value(device, &TINT),
            },
        )?;
        macro_rules! draw {
            ($pipeline:expr, $push:expr) => {{
                let pipeline = GraphicsPipeline::new(device, $pipeline, &targets, |it| {
                    it.depth_stencil = Some(depth_test())
                })?;
                let picture = gpu.render([64, 2], [0.0; 4], |pass| {
                    pipeline.bind(pass, &set, $push)?;
                    pass.draw(0..3, 0..1);
                    Ok(())
                });
                picture?.get(1, 1)
            }};
        }
        // The target is sRGB.
        compare!(draw, [137, 225, 225, 255]);
        assert_refused(
            GraphicsPipeline::new(device, &PAINTING, &targets, |_| {}),
            UNCHOSEN,
        );
        Ok(())
    });
}
