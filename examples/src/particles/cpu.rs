//! The shader once more, in Rust, to judge the device's results by.

use super::{Forces, Particle, SPEC};
use crate::Result;
use glam::Vec3;

/// Devices may fuse and reorder float operations, and the differences add up over the substeps.
const TOLERANCE: f32 = 1e-3;

/// The largest difference between `after` and the CPU's step of `before`, or an error that names
/// the first particle that is too far off.
pub fn compare(forces: &Forces, before: &[Particle], after: &[Particle]) -> Result<f32> {
    if before.len() != after.len() {
        return Err(format!("{} of {} particles came back", after.len(), before.len()).into());
    }
    let mut largest = 0.0_f32;
    for (index, (before, found)) in before.iter().zip(after).enumerate() {
        let wanted = step(forces, index, *before);
        let difference = found.position.distance(wanted.position)
            + found.velocity.distance(wanted.velocity)
            + (found.life - wanted.life).abs();
        if difference.is_nan() || difference > TOLERANCE {
            return Err(format!("particle {index} is {found:?}, but on the CPU {wanted:?}").into());
        }
        largest = largest.max(difference);
    }
    Ok(largest)
}

fn step(forces: &Forces, index: usize, mut p: Particle) -> Particle {
    let weight = if SPEC.get_use_gravity() {
        forces.gravity * forces.weights[index % 4]
    } else {
        Vec3::ZERO
    };
    for _ in 0..SPEC.get_substeps() {
        if p.life <= 0.0 {
            break;
        }
        let force = forces.world.transform_point3(p.position) + weight + forces.wind;
        p.velocity = forces.spin * p.velocity * forces.damping + force * forces.dt;
        p.position += p.velocity * forces.dt;
        p.life -= forces.dt;
    }
    p
}
