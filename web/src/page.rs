//! The boids on a canvas.

#[cfg(target_family = "wasm")]
mod canvas;
#[cfg(target_family = "wasm")]
#[path = "../../examples/src/boids/flock.rs"]
mod flock;

fn main() {
    #[cfg(target_family = "wasm")]
    canvas::show(|device, format| {
        let mut flock = flock::Flock::new(device, &flock::flock(600), format)?;
        Ok(move |encoder: &mut _, view: &_| {
            flock.fly(encoder)?;
            Ok(flock.draw(encoder, view)?)
        })
    });
}
