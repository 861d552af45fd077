//! The items that `shader!` generates.

use crate::editor::open;

const CALL: &str = r#"spirv_inlay::shader! { path: "shaders/step.comp" }"#;

const USES: [&str; 5] = [
    "(sim: step::S|im)",
    "sim.dam|ping",
    "[step::entry::MA|IN]",
    "[step::ent|ry",
    "<step::Parti|cles>",
];

#[test]
fn correct_code_has_no_errors() {
    assert_eq!(open().errors(), [""; 0]);
}

#[test]
fn go_to_definition_lands_on_the_call() {
    let mut editor = open();
    for part in USES {
        let mut found = editor.at(part).definitions();
        found.dedup();
        assert_eq!(found, [CALL], "{part}");
    }
}

#[test]
fn docs_have_no_stray_slashes() {
    let mut editor = open();
    let hover = editor.at(USES[0]).hover();
    assert!(
        hover.contains("\nThe push constants `Sim` in `step.comp`"),
        "{hover}"
    );
    for part in USES {
        let hover = editor.at(part).hover();
        assert!(!hover.split_whitespace().any(|it| it == "/"), "{hover}");
    }
}

#[test]
fn a_path_beside_the_rust_file_fails_with_advice_that_works() {
    let mut editor = open();
    let errors = editor.edit("shaders/draw.vert", "beside.vert").errors();
    let advice = "write the path from the folder of Cargo.toml";
    assert!(errors.iter().any(|it| it.contains(advice)), "{errors:?}");

    let errors = editor.edit("shaders/draw.vert", "src/beside.vert").errors();
    assert_eq!(errors, [""; 0]);
}
