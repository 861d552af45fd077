//! Modules whose blocks can have no struct.

mod overlap {
    spirv_inlay::shader! { bytes: "../shaders/overlap.spv" }
}

mod no_offset {
    spirv_inlay::shader! { bytes: "../shaders/no_offset.spv" }
}

mod correct_twin {
    spirv_inlay::shader! { bytes: "../shaders/light.spv" }
}

fn main() {}
