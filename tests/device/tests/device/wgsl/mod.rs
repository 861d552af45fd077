//! WGSL: as text on wgpu, and as SPIR-V on ash and vulkano.

mod drawing;
mod memory;
mod overrides;
mod textures;
