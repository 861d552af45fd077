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

// The twin of all three.
mod correct_twin {
    spirv_inlay::shader! { bytes: "../shaders/light.spv" }
}

// Where `lang` is meant for another shader of the invocation.
mod own_language {
    spirv_inlay::shader! { lang: "hlsl", shaders: { light: { bytes: "../shaders/light.spv", lang: "glsl" } } }
}

fn main() {}
