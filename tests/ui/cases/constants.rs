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

// This one is right, and so are the twins at the end.
with!(good, consts: ["MAX_*", "CASCADES"], structs: { Light: "std430" }, define: ["SHADOWS"]);

mod other { spirv_inlay::shader! { header: "../../cases/included/types.glsl" } }
mod again { spirv_inlay::shader! { header: "../../cases/included/types.glsl" } }
mod typed { spirv_inlay::shader! { header: "../../cases/included/types.glsl", types: { Light: crate::other::Light } } }

fn main() {
    spirv_inlay::pack!(again::Scene { sun: other::Scene::default().sun });
    // The correct twin.
    spirv_inlay::pack!(typed::Scene { sun: other::Scene::default().sun });
}

mod twins {
    macro_rules! inline {
        ($name:ident, $source:literal, $($option:tt)*) => { mod $name { spirv_inlay::shader! { stage: "compute", src: $source, $($option)* } } };
    }

    // And of `no_name` and `no_header`.
    with!(misspelled, consts: ["MAX_LIGHTS"]);
    // And of `only_tested`.
    with!(a_type, consts: [], define: []);
    // And of `unknown_struct`.
    with!(a_struct_type, consts: [], structs: { Light: "std430" });
    inline!(function_like, "#version 450\n#define SQUARE(x) (x * x)\n#define NAME SQUARE(3)\nvoid main() {}", consts: ["NAME"]);
    const SPECIALIZED: i32 = a_type::Specialization::new().get_size();
    inline!(a_struct, "#version 450\nstruct Light { vec3 position; };\nconst Light SUN = Light(vec3(1));\nconst vec3 SUN_POSITION = SUN.position;\nvoid main() {}", consts: ["SUN_POSITION"]);
    with!(unknown_layout, shaders: { a: { structs: { Light: "std140" } }, b: { structs: { Light: "scalar" } } });
    const RUST_PATH: i32 = misspelled::consts::MAX_LIGHTS;
    inline!(wide_literal, "#version 450\n#extension GL_ARB_gpu_shader_int64 : require\nvoid main() { uint64_t n = N; }", define: [("N", "uint64_t(1)")]);
    with!(unmentioned, define: ["SHADOWS"]);
    mod binary { spirv_inlay::shader! { header: "../../cases/included/types.glsl", structs: { Decal: "std430" } } }

    mod or {
        const RUST_PATH: super::a_type::Specialization = super::a_type::Specialization::new().with_size(4);
        inline!(only_tested, "#version 450\n#if SHADOWS\n#error shadows\n#endif\nvoid main() {}", define: [("SHADOWS", false)]);
    }
}
