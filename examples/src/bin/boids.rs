//! Lets a flock fly for a while, and saves its picture.
//!
//! Usage: `boids [picture.png]`

use spirv_inlay_examples::{Result, boids, setup};

fn main() -> Result<()> {
    let path = std::env::args().nth(1).unwrap_or("target/boids.png".into());
    let gpu = setup::wgpu::Gpu::open(wgpu::Features::empty(), None)?;
    let (_, picture) = boids::run(&gpu, &boids::flock(600), 200)?;
    picture.save(path.as_ref())?;
    println!("Saved {path}, drawn on {}.", gpu.name());
    Ok(())
}
