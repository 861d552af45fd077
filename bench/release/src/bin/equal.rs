//! Compares two equal cameras again and again: `equal inlay|derived COUNT`.

use std::error::Error;
use std::hint::black_box;

mod view {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(binding = 0) uniform Camera { mat4 view; mat4 projection; vec4 eye; };
        void main() {}
    " }
}

#[derive(Default, PartialEq)]
struct Derived {
    view: [[f32; 4]; 4],
    projection: [[f32; 4]; 4],
    eye: [f32; 4],
}

fn count_equal<T: Default + PartialEq>(count: usize) -> usize {
    let (a, b) = (T::default(), T::default());
    (0..count)
        .filter(|_| black_box(&a) == black_box(&b))
        .count()
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let equal = match &arguments[..] {
        [way, count] if way == "inlay" => count_equal::<view::Camera>(count.parse()?),
        [way, count] if way == "derived" => count_equal::<Derived>(count.parse()?),
        _ => return Err("usage: equal inlay|derived COUNT".into()),
    };
    println!("{equal}");
    Ok(())
}
