//! The derives' `#[inlay(…)]`.

use crate::editor::{SOURCE, open};

const MATCHES: &str = "matches = step::Particle";
const VERTEX: &str = "vertex = draw::entry::MAIN";
const BINDING: &str = "binding = step::bindings::PARTICLES";
const FORMAT: &str = "format = ImageFormat::Rgba8";

#[test]
fn paths_complete_while_half_typed() {
    let mut editor = open();
    for (old, new, wanted) in [
        (MATCHES, "matches = step::Par|", "Particle"),
        (MATCHES, "matches = step::|", "Particle"),
        (MATCHES, "matches = |", "step"),
        (
            MATCHES,
            "matches = step::|, crate = spirv_inlay",
            "Particle",
        ),
        (VERTEX, "vertex = draw::entry::|", "MAIN"),
        ("matches = STEPPING", "matches = STE|", "STEPPING"),
        (BINDING, "binding = step::bindings::PA|", "PARTICLES"),
        (BINDING, "binding = step::bindings::|, dynamic", "PARTICLES"),
        (FORMAT, "format = ImageFormat::Rg|", "Rgba8"),
        (FORMAT, "format = ImageFormat::|", "Rgba8"),
    ] {
        let offered = editor.edit(old, new).completions();
        assert!(offered.iter().any(|it| it == wanted), "{new}: {offered:?}");
        let is_ours = |name: &String| name.to_lowercase().starts_with("__inlay");
        assert!(!offered.iter().any(is_ours), "{new}: {offered:?}");
    }
}

/// The error for an unknown key lists the derive's own.
#[test]
fn the_keys_that_complete_are_those_that_the_derive_takes() {
    let mut editor = open();
    for (old, new) in [
        (MATCHES, "|"),
        ("pub mass", "#[inlay(|)] pub mass"),
        ("matches = STEPPING", "matches = STEPPING, |"),
        (BINDING, "|"),
    ] {
        let offered = editor.edit(old, new).completions();
        let errors = editor.edit(old, &new.replace('|', "zzzzzz")).errors();
        let help = errors.iter().find_map(|it| it.split_once("help:"));
        let quoted = help.expect("a list of keys").1.split('`').skip(1);
        // A keyword cannot be offered this way.
        let mut taken = Vec::from_iter(quoted.step_by(2).filter(|key| *key != "crate"));
        taken.sort();
        assert!(!taken.is_empty());
        assert_eq!(offered, taken, "{errors:?}");
    }
}

#[test]
fn a_hover_shows_only_what_the_name_means() {
    let mut editor = open();
    for (part, wanted) in [
        ("matches = step::Par|ticle", "pub struct Particle"),
        ("vertex = draw::entry::MA|IN", "pub const MAIN"),
        ("matches = STEP|PING", "pub const STEPPING"),
        ("binding = st|ep", "pub mod step"),
        ("bindings::PARTI|CLES", "pub const PARTICLES"),
        ("ImageFormat::Rg|ba8", "Rgba8"),
        ("for|mat =", "a storage image's format"),
    ] {
        let hover = editor.at(part).hover();
        assert!(hover.contains(wanted), "{part}: {hover}");
        // One block for the module, and one for the item.
        assert_eq!(hover.matches("```rust").count(), 2, "{part}: {hover}");
    }
}

#[test]
fn a_path_leads_to_its_definition() {
    let mut editor = open();
    for (part, wanted) in [
        ("matches = step::Par|ticle", "shaders/step.comp"),
        ("vertex = draw::entry::MA|IN", "shaders/draw.vert"),
        ("matches = STEP|PING", "pub const STEPPING"),
        ("bindings::PARTI|CLES", "shaders/step.comp"),
        ("ImageFormat::Rg|ba8", "image.rs"),
    ] {
        let found = editor.at(part).definitions();
        assert!(!found.is_empty(), "{part}");
        assert!(found.iter().all(|it| it.contains(wanted)), "{found:?}");
    }
}

#[test]
fn a_rename_reaches_into_attributes() {
    let mut editor = open();
    let renamed = editor.at("matches = STEP|PING").renamed("MOVING");
    assert_eq!(renamed, SOURCE.replace("STEPPING", "MOVING"));

    let renamed = editor.at("pub mod st|ep").renamed("advance");
    let wanted = SOURCE.replace("step::", "advance::");
    assert_eq!(renamed, wanted.replace("mod step", "mod advance"));
}

#[test]
fn a_half_typed_attribute_leaves_the_others_working() {
    let mut editor = open();
    let half = SOURCE.replace(FORMAT, "format = ImageFormat::");
    editor.show(&half.replace("matches = STEPPING", "matches = STEP|PING"));
    assert_eq!(editor.errors().len(), 1);
    assert!(editor.hover().contains("pub const STEPPING"));
    assert_eq!(editor.renamed("MOVING"), half.replace("STEPPING", "MOVING"));
}
