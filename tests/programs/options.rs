//! Every option of `shader!` that the built-in compiler can serve.

mod blur {
    spirv_inlay::shader! {
        path: "shaders/blur.comp",
        root_path_env: "CARGO_MANIFEST_DIR",
        stage: "compute",
        lang: "glsl",
        entry: "main",
        include: ["shaders"],
        define: [("RADIUS", "1"), "UNUSED"],
        vulkan_version: "1.1",
        spirv_version: "1.3",
        warnings: false,
        dump: false,
        shaders: {
            plain: {},
            debug: { debug: true },
            stripped: { strip: true },
            glam: { math: "glam", derives: [serde::Serialize] },
            nalgebra: { math: "nalgebra", names: "shader" },
            mint: { math: "mint", names: "rust" },
            bare: { generate_structs: false },
        },
    }
}

mod ported {
    spirv_inlay::shader! {
        ty: "compute",
        path: "shaders/blur.comp",
        define: [("RADIUS", "2")],
        linalg_type: "std",
        custom_derives: [Clone, Copy, PartialOrd],
    }
}

mod binary {
    spirv_inlay::shader! { bytes: "producers/shaders/optimized.spv" }
}

#[test]
fn options_change_the_words_or_the_types() {
    assert!(
        blur::stripped::WORDS.len() < blur::plain::WORDS.len()
            && blur::plain::WORDS.len() < blur::debug::WORDS.len()
    );
    let _: [blur::Push; 2] = [
        blur::debug::Push::default(),
        blur::stripped::Push::default(),
    ];
    assert_eq!(blur::glam::Push::default().direction, glam::IVec2::ZERO);
    assert_eq!(
        blur::nalgebra::Push::default().direction,
        nalgebra::Vector2::zeros()
    );
    assert_eq!(
        blur::mint::Push::default().direction,
        mint::Vector2 { x: 0, y: 0 }
    );
    let _: spirv_inlay::Binding<spirv_inlay::resource::UniformBuffer> =
        blur::bare::bindings::KERNEL;
    assert!(ported::Push { direction: [0, 1] } < ported::Push { direction: [1, 0] });
    assert_eq!(binary::entry::MAIN.bindings().len(), 1);
}
