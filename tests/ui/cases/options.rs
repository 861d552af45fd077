//! Options and values that `shader!` refuses.

mod unknown_option {
    spirv_inlay::shader! { path: "../shaders/gain.comp", colour: "red" }
}

mod misspelled_option {
    spirv_inlay::shader! { path: "../shaders/gain.comp", defines: ["FAST"] }
}

mod misspelled_value {
    spirv_inlay::shader! { path: "../shaders/gain.comp", stage: "computer" }
}

mod unknown_version {
    spirv_inlay::shader! { path: "../shaders/gain.comp", vulkan_version: "2.0" }
}

mod unquoted_value {
    spirv_inlay::shader! { path: "../shaders/gain.comp", math: glam }
}

mod switch_for_a_value {
    spirv_inlay::shader! { path: "../shaders/gain.comp", optimize: true }
}

mod misspelled_include_folder {
    spirv_inlay::shader! { include: ["shader"], stage: "compute", src: "#version 450\n#include <noise.glsl>" }
}

mod no_include_folder {
    spirv_inlay::shader! { stage: "compute", src: "#version 450\n#include \"noise.glsl\"" }
}

mod no_list {
    spirv_inlay::shader! { path: "../shaders/gain.comp", include: "common" }
}

mod repeated_option {
    spirv_inlay::shader! { path: "../shaders/gain.comp", strip: true, strip: false }
}

mod two_sources {
    spirv_inlay::shader! { path: "../shaders/gain.comp", src: "void main() {}" }
}

mod no_source {
    spirv_inlay::shader! { stage: "compute" }
}

mod macro_as_path {
    spirv_inlay::shader! { path: concat!("../shaders/", "gain.comp") }
}

mod vulkano_types_meta {
    spirv_inlay::shader! { path: "../shaders/gain.comp", types_meta: { #[derive(Clone)] } }
}

mod vulkano_cgmath {
    spirv_inlay::shader! { path: "../shaders/gain.comp", linalg_type: "cgmath" }
}

mod missing_file {
    spirv_inlay::shader! { path: "shaders/gain.comp" }
}

mod correct_twin {
    spirv_inlay::shader! { path: "../shaders/gain.comp", ty: "compute", define: [], linalg_type: "mint" }
}

fn main() {}
