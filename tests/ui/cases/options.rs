//! Options and values that `shader!` refuses.

mod unknown_option {
    spirv_inlay::shader! { path: "../shaders/gain.comp", colour: "red" }
}

mod misspelled_option {
    spirv_inlay::shader! { path: "../shaders/lit.vert", defines: ["TANGENT"] }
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
    spirv_inlay::shader! { include: ["shader"], stage: "compute", src: "#version 450\n#include <light.glsl>\nvoid main() {}" }
}

mod no_include_folder {
    spirv_inlay::shader! { stage: "compute", src: "#version 450\n#include \"light.glsl\"\nvoid main() {}" }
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

// `optimize` needs another compiler, and `OUT_DIR` a build script: `tests/builds` has those twins.
mod twins {
    macro_rules! with {
        ($name:ident, $($option:tt)*) => { mod $name { spirv_inlay::shader! { $($option)* } } };
    }

    // And of `unknown_option` and `no_source`.
    with!(misspelled_value, path: "../shaders/gain.comp", stage: "compute");
    with!(misspelled_option, path: "../shaders/lit.vert", define: ["TANGENT"]);
    with!(unknown_version, path: "../shaders/gain.comp", shaders: {
        a: { vulkan_version: "1.0" }, b: { vulkan_version: "1.1" }, c: { vulkan_version: "1.2" },
        d: { vulkan_version: "1.3" }, e: { vulkan_version: "1.4" },
    });
    with!(unquoted_value, path: "../shaders/gain.comp", math: "glam");
    // And of `no_list`.
    with!(no_include_folder, include: ["../shaders"], stage: "compute", src: "#version 450\n#include \"light.glsl\"\nvoid main() {}");
    with!(vulkano_types_meta, path: "../shaders/gain.comp", derives: [Clone]);
    with!(vulkano_cgmath, path: "../shaders/gain.comp", ty: "compute", define: [], linalg_type: "mint");
}

fn main() {}
