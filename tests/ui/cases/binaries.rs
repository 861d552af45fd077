//! Modules whose blocks can have no struct, or would get a wrong one.

mod overlap {
    spirv_inlay::shader! { bytes: "../shaders/overlap.spv" }
}

mod no_offset {
    spirv_inlay::shader! { bytes: "../shaders/no_offset.spv" }
}

mod other_language {
    spirv_inlay::shader! { bytes: "../shaders/light.spv", lang: "hlsl" }
}

mod correct_twin {
    spirv_inlay::shader! { bytes: "../shaders/light.spv" }
}

fn main() {}
