//! Each variant is tracked, cached and committed.

use crate::user::User;

const SHADER: &str = "#version 450
    #if RARE
    #include \"value.glsl\"
    #else
    #define VALUE 7000
    #endif
    layout(binding = 0) buffer Data { uint result; };
    void main() { result = VALUE; }";

const PRINTS_VALUES: &str = "fn main() {
    let words = entry::MAIN.variants().flat_map(|it| it.words());
    words.filter(|word| (7000..8000).contains(*word)).for_each(|word| print!(\"{word} \"));
}";

fn user(name: &str) -> User {
    let user = User::new(name);
    user.main(&format!(
        "spirv_inlay::shader! {{ path: \"x.comp\", variants: {{ RARE: bool }} }}\n{PRINTS_VALUES}"
    ))
    .write("x.comp", SHADER)
    .set_value("value.glsl", 7001);
    user
}

#[test]
fn a_file_that_only_a_later_variant_includes_is_tracked() {
    let user = user("variant-include");
    assert_eq!(user.run(), "7000 7001 ");
    user.assert_fresh();
    assert_eq!(user.set_value("value.glsl", 7002).run(), "7000 7002 ");
    let said = user
        .write("value.glsl", "#define VALUE +")
        .check()
        .has_errors(1);
    said.says(&["x.comp (RARE), and no other variant"]);
}

#[test]
fn committed_variants_need_no_compiler() {
    let mut user = user("variant-store");
    user.check().succeeds();
    user.set("INLAY_STORE", "write").check().succeeds();
    assert_eq!(
        user.unset("INLAY_STORE")
            .set("INLAY_COMPILER", "none")
            .run(),
        "7000 7001 "
    );
    let said = user.set_value("value.glsl", 7002).check().has_errors(1);
    said.says(&["value.glsl has changed"]);
}
