//! The editor keeps what it is not asked to change.

use spirv_inlay_reflect::binary::Module;
use spirv_inlay_reflect::binary::spirv::Op;
use spirv_inlay_reflect::edit::{Editor, encode_string};
use spirv_inlay_reflect::{ErrorKind, reflect};

use crate::strip::talkative;
use crate::support::validate;

fn open(words: &[u32]) -> Editor {
    Editor::new(&Module::parse(words).unwrap()).unwrap()
}

fn sorted_instructions(words: &[u32]) -> Vec<&[u32]> {
    let instructions = Module::parse(words).unwrap().instructions();
    let mut all = Vec::from_iter(instructions.map(|it| it.words()));
    all.sort_unstable();
    all
}

#[test]
fn an_untouched_module_keeps_every_instruction() {
    let shader = talkative();
    let written = open(&shader).write().unwrap();
    validate(&written);
    assert_eq!(sorted_instructions(&written), sorted_instructions(&shader));
    assert_eq!(reflect(&written).unwrap(), reflect(&shader).unwrap());
}

#[test]
fn additions_go_to_their_sections() {
    let mut editor = open(&talkative());
    let float = editor.find(Op::TypeFloat, 0, &[32]).unwrap();
    assert_eq!(editor.intern(Op::TypeFloat, 0, &[32]), float);
    let constant = editor.intern(Op::Constant, float, &[7]);
    editor.set_name(constant, "added");
    editor.declare(Op::String, 0, &encode_string("a note"));
    let written = editor.write().unwrap();
    validate(&written);
    assert_eq!(open(&written).name(constant, None).unwrap(), "added");
}

#[test]
fn an_instruction_that_cannot_be_encoded_is_an_error() {
    let mut editor = open(&talkative());
    editor.declare(Op::String, 0, &encode_string(&"x".repeat(1 << 18)));
    let error = editor.write().unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::LimitExceeded { .. }));
}
