//! Draws a town with shadows, and saves it as a PNG. With the feature `live`, it does so again
//! whenever a file of the lit pass is saved.
//!
//! Usage: `shadows [picture.png]`

use spirv_inlay::{Live, wgpu_31::required_features};
use spirv_inlay_examples::shadows::shaders::lit::{Edge, Variant};
use spirv_inlay_examples::shadows::{LIGHTING, draw};
use spirv_inlay_examples::{Result, setup::wgpu::Gpu};
use std::{thread::sleep, time::Duration};

fn main() -> Result<()> {
    let path = std::env::args()
        .nth(1)
        .unwrap_or("target/shadows.png".into());
    let gpu = Gpu::open(required_features(&LIGHTING), None)?;
    let mut lighting = Live::new(LIGHTING.variant(Variant {
        shadows: true,
        edge: Edge::Soft,
    })?);
    loop {
        let (picture, count) = draw(&gpu, &lighting.get())?;
        picture.save(path.as_ref())?;
        println!("{count} blocks on {}: {path}", gpu.name());
        if !cfg!(feature = "live") {
            return Ok(());
        }
        while lighting.poll().inspect_err(|error| eprintln!("{error}\n")) != Ok(true) {
            sleep(Duration::from_millis(20));
        }
    }
}
