//! Draws one frame of a renderer with three passes, and saves it as a PNG.
//!
//! Usage: `renderer [picture.png]`

use spirv_inlay_examples::{Result, renderer, setup};

fn main() -> Result<()> {
    let path = std::env::args()
        .nth(1)
        .unwrap_or("target/renderer.png".into());
    let gpu = setup::ash::Gpu::for_shaders(&renderer::pipelines::entries(), None)?;
    let (picture, counts) = renderer::draw(&gpu)?;
    picture.save(path.as_ref())?;
    let drawn: u32 = counts.drawn.iter().sum();
    println!(
        "Drew {drawn} objects and culled {} on {}. Saved {path}.",
        counts.culled,
        gpu.name()
    );
    Ok(())
}
