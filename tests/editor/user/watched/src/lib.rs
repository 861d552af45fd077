include!(concat!(env!("OUT_DIR"), "/shader.rs"));

pub mod blur {
    shader! { path: "shaders/blur.comp" }
}
