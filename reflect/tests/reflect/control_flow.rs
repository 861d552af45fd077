//! Only code that control flow can reach reads, writes or discards.

use crate::support::Shader;
use crate::support::text::{compute, fragment, function};
use crate::usage::{globals, main_uses};

const DISCARDS: &str = "Capability DemoteToHelperInvocation
    Extension \"SPV_EXT_demote_to_helper_invocation\"; Extension \"SPV_KHR_terminate_invocation\"\n";

fn text(functions: &str, body: &str) -> String {
    fragment("", &(globals() + DISCARDS + functions), body)
}

fn write(buffer: &str) -> String {
    format!("%to.{buffer} = AccessChain %Word %{buffer} %u32_0; Store %to.{buffer} %u32_1")
}

fn can_discard(shader: &Shader) -> bool {
    shader.interface().entry_points[0].can_discard
}

#[test]
fn every_way_to_discard() {
    assert!(!can_discard(&Shader::valid(&text("", ""))));
    for ending in [
        "Kill",
        "TerminateInvocation",
        "DemoteToHelperInvocation; Return",
    ] {
        let functions = function("drop", ending);
        let calling = Shader::valid(&text(&functions, "%r = FunctionCall %void %drop"));
        assert!(can_discard(&calling), "{ending}");
        assert!(
            !can_discard(&Shader::valid(&text(&functions, ""))),
            "{ending}"
        );
    }
}

pub fn branching() -> Shader {
    let (a, b) = (write("a"), write("b"));
    let body = format!(
        "SelectionMerge %end 0; BranchConditional %bool_false %then %else
         %then = Label; {a}; Kill
         %else = Label; SelectionMerge %chosen 0; Switch %u32_3 %chosen 7 %seven
         %seven = Label; {b}; Branch %chosen
         %chosen = Label; Branch %end; %end = Label"
    );
    Shader::valid(&text("", &body))
}

#[test]
fn conditions_are_not_evaluated() {
    assert_eq!(main_uses(&branching()), "a:w b:w");
    assert!(can_discard(&branching()));
}

#[test]
fn unreachable_code_is_still_a_static_use() {
    let functions = function("callee", &format!("{}; Kill", write("b")));
    let body = format!(
        "Return; %dead = Label; {}; %r = FunctionCall %void %callee",
        write("a")
    );
    let shader = Shader::valid(&text(&functions, &body));
    assert_eq!(main_uses(&shader), "a:- b:-");
    assert!(!can_discard(&shader));
}

#[test]
fn a_function_counts_if_any_call_of_it_can_run() {
    let functions = function("callee", &format!("{}; Return", write("b")));
    let body = "%live = FunctionCall %void %callee; Return; %dead = Label; %r = FunctionCall %void %callee";
    assert_eq!(main_uses(&Shader::valid(&text(&functions, body))), "b:w");
}

#[test]
fn a_merge_block_is_reached_only_by_a_branch() {
    let body = "SelectionMerge %merge 0; BranchConditional %flag %then %else
        %then = Label; Return; %else = Label; Return; %merge = Label; DemoteToHelperInvocation";
    assert!(!can_discard(&Shader::valid(&text("", body))));
}

/// The literals equal the id of a block that kills, so a wrong width reaches it.
#[test]
fn the_literals_of_a_switch_are_as_wide_as_its_selector() {
    let (a, b) = (write("a"), write("b"));
    for (selector, first, second) in [
        ("%u8_1", "%dead", "0"),
        ("%u32_1", "%dead", "0"),
        ("%u64_1", "%dead %dead", "0 %dead"),
    ] {
        let body = format!(
            "SelectionMerge %end 0; Switch {selector} %end {first} %first {second} %second
             %first = Label; {a}; Branch %end; %second = Label; {b}; Branch %end
             %dead = Label; Kill; %end = Label"
        );
        let shader = Shader::valid(&text("", &body));
        assert_eq!(main_uses(&shader), "a:w b:w", "{selector}");
        assert!(!can_discard(&shader), "{selector}");
    }
}

#[test]
fn an_unknown_instruction_may_branch_or_discard() {
    let body = format!("60000 %next; %next = Label; {}", write("a"));
    let shader = Shader::unchecked(&text("", &body));
    assert_eq!(main_uses(&shader), "a:w");
    assert!(can_discard(&shader));
    assert!(!can_discard(&Shader::unchecked(&text(
        "",
        "Return; %dead = Label; 60000"
    ))));
    assert!(!can_discard(&Shader::unchecked(&compute("", "60000"))));
}

#[test]
fn a_call_graph_may_have_cycles() {
    let ping = function(
        "ping",
        &format!("{}; %r1 = FunctionCall %void %pong; Return", write("a")),
    );
    let pong = "%r2 = FunctionCall %void %ping; %r3 = FunctionCall %void %main
        %r4 = FunctionCall %void %pong; Kill";
    let shader = Shader::unchecked(&text(
        &(ping + &function("pong", pong)),
        "%r = FunctionCall %void %pong",
    ));
    assert_eq!(main_uses(&shader), "a:w");
    assert!(can_discard(&shader));
}
