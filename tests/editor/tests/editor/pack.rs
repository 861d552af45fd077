//! `pack!` behaves like a struct literal.

use crate::editor::{SOURCE, open};

const MEMBERS: &str = "gravity: down, damping }";

#[test]
fn the_missing_members_complete() {
    let mut editor = open();
    for (new, wanted) in [
        ("| }", &["damping", "gravity"][..]),
        ("gr| }", &["damping", "gravity"]),
        ("gravity: down, | }", &["damping"]),
        ("gravity: down, da| }", &["damping"]),
        ("gr|, damping }", &["gravity"]),
        ("gr| damping }", &["gravity"]),
        ("| damping: 1.0 }", &["gravity"]),
        ("gravity: , da| }", &["damping"]),
        ("gr|, ..step::Sim::ZERO }", &["damping", "gravity"]),
    ] {
        // The members stand in a pattern, where these two may too.
        let mut offered = editor.edit(MEMBERS, new).completions();
        offered.retain(|it| it != "mut" && it != "ref");
        assert_eq!(offered, wanted, "{new}");
    }
}

#[test]
fn values_complete_while_half_typed() {
    let mut editor = open();
    for (new, wanted) in [
        ("gravity: do|, damping }", "down"),
        ("gravity: | }", "down"),
        ("gravity: down, damping: damping.| }", "sqrt"),
        ("gravity: down, damping: f32::| }", "EPSILON"),
        ("gravity: down, ..step::Sim::| }", "ZERO"),
    ] {
        let offered = editor.edit(MEMBERS, new).completions();
        assert!(offered.iter().any(|it| it == wanted), "{new}: {offered:?}");
        assert!(!offered.iter().any(|it| it == "ForStruct"), "{new}");
    }
}

#[test]
fn the_structs_name_completes() {
    let mut editor = open();
    for new in [
        "step::S|)",
        "step::|)",
        "step::S| { damping })",
        "step::| { damping })",
    ] {
        let offered = (editor.edit(&format!("step::Sim {{ {MEMBERS})"), new)).completions();
        assert!(offered.iter().any(|it| it == "Sim"), "{new}: {offered:?}");
    }
}

#[test]
fn hovers_are_those_of_a_literal() {
    let mut editor = open();
    for (old, new) in [
        ("gravity: down", "grav|ity: down"),
        ("gravity: down", "gravity: do|wn"),
        ("Sim { gravity", "S|im { gravity"),
    ] {
        let packed = SOURCE.replace(old, new);
        let hover = editor.show(&packed).hover();
        let literal = editor.show(&packed.replace("pack!", "")).hover();
        assert_eq!(hover, literal, "{new}");
    }
    let shorthand = editor.at("down, dam|ping").hover();
    assert!(shorthand.contains("pub damping: f32"), "{shorthand}");
    assert!(shorthand.len() < 500, "{shorthand}");
}

#[test]
fn a_member_leads_to_the_shader() {
    let mut found = open().at("grav|ity: down").definitions();
    found.dedup();
    assert_eq!(found.len(), 1, "{found:?}");
    assert!(found[0].contains("shaders/step.comp"), "{found:?}");
}

#[test]
fn a_local_is_renamed() {
    let renamed = open().at("let do|wn").renamed("fall");
    assert_eq!(renamed, SOURCE.replace("down", "fall"));
}

/// rust-analyzer spells out no shorthand inside any macro. `docs/compilers.md` says what to do.
#[test]
fn shorthand_is_renamed_as_in_a_literal_in_any_macro() {
    let mut editor = open();
    let packed = SOURCE.replace("(damping: f32)", "(dam|ping: f32)");
    let in_dbg = editor
        .show(&packed.replace("pack!", "dbg!"))
        .renamed("drag");
    assert!(in_dbg.contains("gravity: down, drag }"), "{in_dbg}");
    let renamed = editor.show(&packed).renamed("drag");
    assert_eq!(renamed, in_dbg.replace("dbg!", "pack!"));

    let spelled_out = packed.replace("damping }", "damping: damping }");
    let renamed = editor.show(&spelled_out).renamed("drag");
    assert!(renamed.contains("damping: drag }"), "{renamed}");
}
