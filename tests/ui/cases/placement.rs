//! `shader!` in a function's body.

mod correct_twin {
    spirv_inlay::shader! { stage: "compute", src: "#version 450\nvoid main() {}" }
}

fn main() {
    spirv_inlay::shader! { stage: "compute", src: "#version 450\nvoid main() {}" }
}
