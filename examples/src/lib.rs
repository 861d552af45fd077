//! Programs to copy from. No offset, binding number or constant id appears in them.
//!
//! | Module | Shows | Run it with |
//! |---|---|---|
//! | [`particles`] | a compute step on ash, wgpu and vulkano | `--bin particles -- [ash\|wgpu\|vulkano]` |
//! | [`scene`] | a lit, textured, instanced scene on ash and wgpu | `--bin scene -- [ash\|wgpu]` |
//! | [`renderer`] | culling, material variants and a post pass on ash | `--bin renderer` |
//! | `boids` | compute and drawing from one WGSL file, on wgpu | `--bin boids --features wgpu`, or `scripts/web` for a browser |
//! | `shadows` | WESL of several files, with variants, indirect draws and reloading, on wgpu | `--bin shadows --features wgpu`, or `live` |
//! | `live` | a window whose shader changes as you save it, on wgpu | `--bin live --features live` |
//!
//! wgpu and vulkano need the features of their names.

#[cfg(feature = "wgpu")]
pub mod boids;
#[cfg(feature = "wgpu")]
pub mod live;
pub mod particles;
pub mod picture;
pub mod renderer;
pub mod scene;
pub mod setup;
#[cfg(feature = "wgpu")]
pub mod shadows;

/// Examples stop at the first error, whatever it is.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The error for a graphics crate that was not built, or that the example does not have.
pub fn unknown_api(api: &str, known: &[&str]) -> Box<dyn std::error::Error> {
    if known.contains(&api) {
        format!("{api} is not built in: give cargo `--features {api}`").into()
    } else {
        format!("there is no `{api}`: choose one of {}", known.join(", ")).into()
    }
}

// The manual's snippets are compiled here, where all three graphics crates are at hand.
#[cfg(all(doctest, feature = "wgpu", feature = "vulkano"))]
#[doc = include_str!("../../docs/adapters.md")]
struct Adapters;

#[cfg(all(doctest, feature = "wgpu"))]
#[doc = include_str!("../../docs/guide.md")]
struct Guide;

#[cfg(all(doctest, feature = "vulkano"))]
#[doc = include_str!("../../docs/migration.md")]
struct Migration;
