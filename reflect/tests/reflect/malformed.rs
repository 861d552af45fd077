//! A malformed module is an error that says where.

use spirv_inlay_reflect::binary::{Module, spirv::Op};
use spirv_inlay_reflect::{ErrorKind, bake, reflect, strip, words_from_bytes};

use crate::support::text::{buffer, compute, function};
use crate::support::{Shader, bytes};

fn simple() -> Shader {
    let text = buffer("", &["count u32 Offset=0"]);
    let calling = text.replace("Return", "%result = FunctionCall %void %callee; Return");
    Shader::valid(&(calling + &function("callee", "Return")))
}

/// Where the last instruction with this opcode starts. It does not need the module to be whole.
fn last(words: &[u32], op: Op) -> usize {
    let next = |&at: &usize| Some(at + (words[at] >> 16) as usize).filter(|&at| at < words.len());
    let starts = std::iter::successors(Some(5), next);
    starts
        .filter(|&at| words[at] & 0xFFFF == op as u32)
        .last()
        .unwrap()
}

/// Every way in refuses it alike.
#[track_caller]
fn assert_unreadable(words: &[u32], at: usize, message: &str) {
    let error = Module::parse(words).unwrap_err();
    assert!(error.to_string().contains(message), "{error}");
    assert!(
        error.to_string().ends_with(&format!("(at word {at})")),
        "{error}"
    );
    assert_eq!(error.word_offset(), Some(at));
    assert_eq!(reflect(words).unwrap_err(), error);
    assert_eq!(strip(words).unwrap_err(), error);
    assert_eq!(bake(words, &[]).unwrap_err(), error);
}

#[test]
fn what_is_no_module() {
    assert_unreadable(&[], 0, "not SPIR-V");
    assert_unreadable(&[1, 2, 3, 4, 5], 0, "not SPIR-V");
    assert_eq!(
        words_from_bytes(&[3, 2]).unwrap_err().kind(),
        &ErrorKind::NotSpirv
    );
    let mut words = simple().words;
    words[1] = 0x0002_0000;
    assert_unreadable(&words, 1, "SPIR-V 2.0");
}

#[test]
fn no_cut_goes_unnoticed() {
    let shader = simple();
    for len in 1..shader.len() {
        let error = Module::parse(&shader[..len]).unwrap_err();
        assert!(error.to_string().contains("cut short"), "{len}: {error}");
        assert!(error.word_offset().unwrap() <= len);
    }
    let error = words_from_bytes(&bytes(&shader)[..42]).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the module is cut short: it ends inside a word (at word 10)"
    );
}

#[test]
fn word_counts_that_cannot_be() {
    let shader = simple();
    let at = shader.offset("data");
    for (count, message) in [
        (0, "too few words"),
        (2, "too few words"),
        (0xFFFF, "cut short"),
    ] {
        let mut words = shader.words.clone();
        words[at] = count << 16 | Op::Variable as u32;
        assert_unreadable(&words, at, message);
    }
    let padded = [&shader[..], &[0]].concat();
    assert_unreadable(&padded, shader.len(), "too few words");
}

#[test]
fn a_function_that_ends_twice() {
    let shader = simple();
    let words = [&shader[..], &[1 << 16 | Op::FunctionEnd as u32]].concat();
    assert_unreadable(&words, shader.len(), "do not pair up");
}

#[test]
fn ids_that_cannot_be() {
    let shader = simple();
    let at = shader.offset("data");
    let taken = shader.id("u32").0;
    for (id, message) in [
        (0, "bound"),
        (shader[3], "bound"),
        (u32::MAX, "bound"),
        (taken, "twice"),
    ] {
        let mut words = shader.words.clone();
        words[at + 2] = id;
        assert_unreadable(&words, at, message);
    }
}

#[test]
fn sparse_ids_are_fine() {
    let mut shader = Shader::valid(&compute("%spare = TypeSampler", ""));
    let at = shader.offset("spare");
    (shader.words[3], shader.words[at + 1]) = (100_001, 100_000);
    let module = Module::parse(&shader).unwrap();
    let found = module.definition(spirv_inlay_reflect::binary::Id(100_000));
    assert_eq!(found.unwrap().word_offset(), at);
}

#[test]
fn instructions_that_the_reader_refuses() {
    for (globals, body, op, message) in [
        (
            "Decorate %nothing Block",
            "",
            Op::Decorate,
            "without defining it",
        ),
        ("Decorate %main", "", Op::Decorate, "lacks an operand"),
        ("Name %main 0x61616161", "", Op::Name, "a string has no end"),
        (
            "%g = DecorationGroup; GroupMemberDecorate %g %main",
            "",
            Op::GroupMemberDecorate,
            "lacks",
        ),
        (
            "",
            "%r = FunctionCall %void %nothing",
            Op::FunctionCall,
            "without defining it",
        ),
        (
            "",
            "%r = FunctionCall %void %void",
            Op::FunctionCall,
            "no function",
        ),
        (
            "",
            "%inner = Function %void 0 %procedure",
            Op::Function,
            "do not pair up",
        ),
    ] {
        let shader = Shader::unchecked(&compute(globals, body));
        assert_unreadable(&shader, last(&shader, op), message);
    }
}

#[test]
fn instructions_that_reflection_refuses() {
    for (ty, op, message) in [
        (
            "%T = TypeVector %f32 1",
            Op::TypeVector,
            "fewer than 2 components",
        ),
        (
            "%T = TypeMatrix %f32x4 5",
            Op::TypeMatrix,
            "between 2x2 and 4x4",
        ),
        ("%T = TypeInt 32", Op::TypeInt, "lacks an operand"),
        (
            "%T = TypeRuntimeArray %nothing",
            Op::TypeRuntimeArray,
            "without defining it",
        ),
    ] {
        let types = format!("{ty}; Decorate %T ArrayStride 4");
        let shader = Shader::unchecked(&buffer(&types, &["a T Offset=0"]));
        let error = shader.error();
        assert!(error.to_string().contains(message), "{error}");
        assert_eq!(error.word_offset(), Some(last(&shader, op)));
    }
    let shader = Shader::unchecked(&compute("", "Store %main"));
    assert_eq!(shader.error().word_offset(), Some(last(&shader, Op::Store)));
}

#[test]
fn a_decoration_may_be_repeated_but_not_contradicted() {
    Shader::unchecked(&buffer("", &["a u32 Offset=4 Offset=4"])).interface();
    let shader = Shader::unchecked(&buffer("", &["a u32 Offset=4 Offset=8"]));
    let error = shader.error();
    assert!(error.to_string().contains("twice, with different values"));
    assert_eq!(error.word_offset(), Some(last(&shader, Op::MemberDecorate)));
}

#[test]
fn an_entry_point_inside_a_function_is_not_followed() {
    let mut words = simple().words;
    let at = last(&words, Op::Return);
    words.splice(at..at, [4 << 16 | Op::EntryPoint as u32, 5, 0x80_0005, 0]);
    assert_eq!(spirv_inlay_reflect::unlist_unused(&words).unwrap(), words);
}
