//! Helps that change the manifest, which no case of `tests/ui` can apply.

use crate::user::{User, dependency};

#[test]
fn the_feature_that_an_error_names_gives_the_math_types() {
    let user = User::new("math-feature");
    user.write(
        "x.comp",
        "#version 450\nlayout(binding = 0) buffer Data { vec2 at; };\nvoid main() {}",
    );
    for library in ["glam", "mint", "nalgebra"] {
        user.manifest("math-feature", &dependency(&[]))
            .main(&format!(
                "spirv_inlay::shader! {{ path: \"x.comp\", math: \"{library}\" }}
            fn main() {{ let _: f32 = Data::default().at.y; }}"
            ));
        let said = user.check().stderr;
        let (_, features) = said.split_once("help: add `features = [").expect(&said);
        let (feature, _) = features.split_once(']').unwrap();
        // In place of `std`, as another test has built it.
        user.manifest("math-feature", &dependency(&[]).replace("\"std\"", feature));
        user.check().succeeds();
    }
}
