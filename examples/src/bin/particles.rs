//! Steps particles on a device, compares each with the CPU's result, and saves a picture.
//!
//! Usage: `particles [ash|wgpu|vulkano] [picture.png]`

use spirv_inlay_examples::particles::{self, Forces, step};
use spirv_inlay_examples::{Result, setup, unknown_api};

fn main() -> Result<()> {
    let argument = |index, default: &str| std::env::args().nth(index).unwrap_or(default.into());
    let (api, path) = (argument(1, "ash"), argument(2, "target/particles.png"));
    let (forces, before, shaders) = (
        Forces::default(),
        particles::fountain(),
        [step::entry::MAIN],
    );
    let (device, after) = match api.as_str() {
        "ash" => {
            let gpu = setup::ash::Gpu::for_shaders(&shaders, None)?;
            (gpu.name(), particles::on_ash::run(&gpu, &forces, &before)?)
        }
        #[cfg(feature = "wgpu")]
        "wgpu" => {
            let gpu =
                setup::wgpu::Gpu::open(spirv_inlay::wgpu_31::required_features(&shaders[0]), None)?;
            (gpu.name(), particles::on_wgpu::run(&gpu, &forces, &before)?)
        }
        #[cfg(feature = "vulkano")]
        "vulkano" => {
            let gpu = setup::vulkano::Gpu::open(None)?;
            (
                gpu.name(),
                particles::on_vulkano::run(&gpu, &forces, &before)?,
            )
        }
        _ => return Err(unknown_api(&api, &["ash", "wgpu", "vulkano"])),
    };
    println!(
        "Stepped {} particles on {device}, through {api}.",
        after.len()
    );

    let difference = particles::cpu::compare(&forces, &before, &after)?;
    println!("All agree with the CPU; the largest difference is {difference:.1e}.");

    particles::picture(&after).save(path.as_ref())?;
    println!("Saved {path}.");
    Ok(())
}
