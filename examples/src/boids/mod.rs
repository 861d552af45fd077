//! Lets the flock of `flock.rs` fly off screen.

mod flock;

pub use flock::*;

use crate::Result;
use crate::picture::Picture;
use crate::setup::wgpu::{COLOR, Gpu};

/// The boids after so many `steps`, and their picture.
pub fn run(gpu: &Gpu, boids: &[Boid], steps: u32) -> Result<(Vec<Boid>, Picture)> {
    let mut flock = Flock::new(&gpu.device, boids, COLOR)?;
    let picture = gpu.paint([512; 2], |encoder, view| {
        (0..steps).try_for_each(|_| flock.fly(encoder))?;
        Ok(flock.draw(encoder, view)?)
    })?;
    Ok((flock.boids().read(&gpu.device, &gpu.queue)?, picture))
}
