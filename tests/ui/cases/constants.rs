//! Mistakes in `consts:`, `structs:`, `header:` and `define:`.
#![allow(dead_code)]

macro_rules! with {
    ($name:ident, $($option:tt)*) => { mod $name { spirv_inlay::shader! { path: "../../cases/included/constants.comp", $($option)* } } };
}

with!(misspelled, consts: ["MAX_LIHGTS"]);
with!(a_type, consts: ["REAL"]);
with!(a_struct_type, consts: ["Light"]);
with!(function_like, consts: ["SQUARE"]);
with!(empty, consts: ["GUARD"]);
with!(varying, consts: ["LANE"]);
with!(inactive, consts: ["CASCADES"]);
with!(specialized, consts: ["AREA"]);
with!(a_struct, consts: ["SUN"]);
with!(no_match, consts: ["FLAG_*"]);
with!(no_name, consts: ["MAX LIGHTS"]);
with!(unknown_struct, structs: { Ligth: "std430" });
with!(unknown_layout, structs: { Light: "packed" });
with!(no_struct, structs: { REAL: "std430" });
with!(specialized_struct, structs: { Tile: "std430" });
with!(opaque_struct, structs: { Textured: "std430" });
with!(rust_path, define: [("N", crate::N)]);
with!(wide_literal, define: [("N", 1u64)]);
with!(unmentioned, define: ["SHADOW"]);
with!(only_tested, define: [("SHADOWS", false)]);

mod no_header { spirv_inlay::shader! { header: "../../cases/included/constants.comp" } }
mod binary { spirv_inlay::shader! { bytes: "../../producers/shaders/camera.spv", consts: ["N"] } }

// The correct twin.
with!(good, consts: ["MAX_*", "CASCADES"], structs: { Light: "std430" }, define: ["SHADOWS"]);

mod other { spirv_inlay::shader! { header: "../../cases/included/types.glsl" } }
mod again { spirv_inlay::shader! { header: "../../cases/included/types.glsl" } }
mod typed { spirv_inlay::shader! { header: "../../cases/included/types.glsl", types: { Light: crate::other::Light } } }

fn main() {
    spirv_inlay::pack!(again::Scene { sun: other::Scene::default().sun });
    // The correct twin.
    spirv_inlay::pack!(typed::Scene { sun: other::Scene::default().sun });
}
