//! The loop of the `live` example, off screen.

use spirv_inlay::{Pipeline, Program, Target, pack};
use spirv_inlay_device_tests::validated;
use spirv_inlay_examples::live::Painter;
use spirv_inlay_examples::setup::wgpu::{COLOR, Gpu};

use crate::{SHARED, edit, wait};

spirv_inlay::shader! { root_path_env: "OUT_DIR", shaders: {
    screen: { path: "example/screen.vert" },
    waves: { path: "example/waves.frag" },
} }

const WAVES: Pipeline<(), Clock> = Pipeline::graphics(
    Program::link(&[screen::entry::MAIN, waves::entry::MAIN]),
    &[],
    &[Target::FLOAT],
);

#[test]
fn the_picture_follows_the_saves_that_are_taken() {
    let _shared = SHARED.read();
    validated(|validation| {
        let gpu = Gpu::open(spirv_inlay::wgpu_31::required_features(&WAVES), validation)?;
        let mut painter = Painter::new(&gpu.device, WAVES, COLOR)?;
        let clock = pack!(Clock {
            seconds: 0.0,
            aspect: 1.0
        });
        let mut save = |from: &str, to: &str| {
            edit("example/waves.frag", from, to);
            let verdict = wait(|| painter.reload(&gpu.device));
            let picture = gpu.paint([64, 64], |encoder, view| {
                painter.draw(encoder, view, &clock)
            });
            (verdict, picture.unwrap().get(32, 32))
        };

        let (verdict, red) = save("0.1, 0.5, 1.0", "1.0, 0.0, 0.0");
        assert!(
            verdict.is_ok() && matches!(red, [100..=255, 0, 0, 255]),
            "{verdict:?} {red:?}"
        );
        let (verdict, pixel) = save("1.0, 0.0, 0.0);", "0.0, 1.0, 0.0)");
        assert!(verdict.unwrap_err().contains("waves.frag:") && pixel == red);
        let (verdict, green) = save("0.0, 1.0, 0.0)", "0.0, 1.0, 0.0);");
        assert_eq!((verdict, green), (Ok(()), [0, red[0], 0, 255]));
        let (verdict, pixel) = save(
            "float seconds; float aspect;",
            "float aspect; float seconds;",
        );
        assert!(
            verdict.unwrap_err().contains(
                "built: `seconds` (float) at byte 0\n  saved: `aspect` (float) at byte 0"
            ) && pixel == green
        );
        assert_eq!(
            save(
                "float aspect; float seconds;",
                "float seconds; float aspect;"
            ),
            (Ok(()), green)
        );
        Ok(())
    });
}
