//! Values of specialization constants that have the wrong type, or break the shader.

use blur::Specialization;

mod blur {
    spirv_inlay::shader! { path: "../shaders/blur.comp" }
}

const WRONG_TYPE: Specialization = Specialization::new().with_taps(2.5);
const UNKNOWN: Specialization = Specialization::new().with_tapz(2);

const OVERLAP: Specialization = Specialization::new().with_taps(5).checked();
const NO_LENGTH: Specialization = Specialization::new().with_taps(0).checked();
const NO_INVOCATIONS: Specialization = Specialization::new().with_local_size_x(0).checked();
const DIVISION: Specialization = Specialization::new().with_lanes(0).checked();
const NEGATIVE: Specialization = Specialization::new().with_lanes(-2).checked();

const GOOD: Specialization =
    Specialization::new().with_taps(3).with_local_size_x(64).with_lanes(8).checked();

mod twins {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(constant_id = 1) const uint TAPS = 4;
        layout(binding = 0) buffer Kernel { float total; float weights[TAPS]; };
        void main() { total = weights[0]; }
    " }

    const OVERLAP: Specialization = Specialization::new().with_taps(5).checked();
}

fn main() {}
