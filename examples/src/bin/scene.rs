//! Draws a scene off screen, and saves it as a PNG.
//!
//! Usage: `scene [ash|wgpu] [picture.png]`

use spirv_inlay_examples::{Result, scene, setup, unknown_api};

fn main() -> Result<()> {
    let argument = |index, default: &str| std::env::args().nth(index).unwrap_or(default.into());
    let (api, path) = (argument(1, "ash"), argument(2, "target/scene.png"));
    let (device, picture) = match api.as_str() {
        "ash" => {
            let gpu = setup::ash::Gpu::for_shaders(&Vec::from_iter(scene::DRAW.entries()), None)?;
            (gpu.name(), scene::on_ash::draw(&gpu)?)
        }
        #[cfg(feature = "wgpu")]
        "wgpu" => {
            let gpu =
                setup::wgpu::Gpu::open(spirv_inlay::wgpu_31::required_features(scene::DRAW), None)?;
            (gpu.name(), scene::on_wgpu::draw(&gpu)?)
        }
        _ => return Err(unknown_api(&api, &["ash", "wgpu"])),
    };
    picture.halved().save(path.as_ref())?;
    println!("Drew {path} on {device}, through {api}.");
    Ok(())
}
