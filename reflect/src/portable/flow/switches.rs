//! Gives every `switch` a default of its own, and cases that do not fall through.
//!
//! naga puts the default last and lets nothing fall into or out of it, and WGSL has no fall-through
//! at all. So cases that fall into each other become one, in which each but the last is under an `if`.
//!
//! A case also leaves by the switch's merge block alone. naga takes a break out of the loop around
//! a `switch` for one out of the `switch`, and Mesa's GL loses a `continue` in nested ones.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{vec, vec::Vec};

use spirv::Op;

use super::function::{Function, declared, retarget, successors};
use super::spill::spill;
use crate::portable::Result;
use crate::portable::editor::{Editor, Inst, malformed};

struct Switch {
    selector: u32,
    default: u32,
    /// Each literal with its label. None has the default's.
    cases: Vec<[u32; 2]>,
}

/// The blocks of one case, and the case that it falls into.
#[derive(Default)]
struct Construct {
    blocks: BTreeSet<u32>,
    next: Option<u32>,
    /// Where it goes outside the switch's cases.
    exits: BTreeSet<u32>,
}

pub(super) fn rewrite(editor: &mut Editor, function: &mut Function) -> Result<()> {
    // The inner ones first, since they hand a loop's break on to the outer ones.
    for header in function.labels().into_iter().rev() {
        if function.blocks[&header]
            .last()
            .is_some_and(|last| last.op == Op::Switch)
        {
            rewrite_one(editor, function, header)?;
        }
    }
    Ok(())
}

fn rewrite_one(editor: &mut Editor, function: &mut Function, header: u32) -> Result<()> {
    // The header that declares each merge block and continue target.
    let owners: BTreeMap<u32, u32> = (function.blocks.iter())
        .flat_map(|(label, block)| declared(block).iter().map(|own| (*own, *label)))
        .collect();
    let block = &function.blocks[&header];
    let (&[merge], [.., last]) = (declared(block), &block[..]) else {
        return Err(malformed());
    };
    let ty = selector_type(editor, function, last.arg(0))?;
    let mut switch = Switch {
        selector: last.arg(0),
        default: last.arg(1),
        cases: Vec::from_iter(last.args_from(2).chunks_exact(2).map(|it| [it[0], it[1]])),
    };
    switch.cases.retain(|[_, label]| *label != switch.default);
    // A case that only leaves the loop, or continues it, gets a block.
    for label in (switch.cases.iter_mut().map(|[_, label]| label)).chain([&mut switch.default]) {
        if *label != merge && owners.contains_key(label) {
            let own = editor.new_id();
            function.add([Inst::label(own), Inst::new(Op::Branch, &[*label])]);
            *label = own;
        }
    }

    let labels = switch.cases.iter().map(|[_, label]| *label);
    let labels = BTreeSet::from_iter(labels.chain([switch.default]).filter(|it| *it != merge));
    let mut constructs = BTreeMap::new();
    for &label in &labels {
        constructs.insert(label, construct(editor, function, label, &labels, &owners)?);
    }
    for own in constructs.values_mut() {
        merge_conditional_exits(editor, function, own, &owners);
    }
    let exits = BTreeSet::from_iter(constructs.values().flat_map(|own| own.exits.clone()));
    let entered = BTreeSet::from_iter(constructs.values().filter_map(|own| own.next));
    let mut args = Vec::from_iter(
        [switch.selector, switch.default]
            .into_iter()
            .chain(switch.cases.concat()),
    );
    for &first in labels.difference(&entered) {
        let mut chain = Vec::new();
        while let Some(label) = chain
            .last()
            .map_or(Some(first), |(_, own): &(u32, Construct)| own.next)
        {
            chain.push((label, constructs.remove(&label).ok_or_else(malformed)?));
        }
        if chain.len() > 1 {
            let start = join(editor, function, &switch, ty, &chain);
            for label in args.iter_mut().skip(1).step_by(2) {
                if chain.iter().any(|(own, _)| own == label) {
                    *label = start;
                }
            }
        }
    }
    let cases = args[2..].chunks_exact(2).filter(|case| case[1] != args[1]);
    let args = Vec::from_iter(args[..2].iter().chain(cases.flatten()).copied());
    if let Some(last) = function
        .blocks
        .get_mut(&header)
        .and_then(|it| it.last_mut())
    {
        last.args = args;
    }
    let exits = Vec::from_iter(exits.into_iter().filter(|exit| *exit != merge));
    (exits.iter()).try_for_each(|exit| leave_afterwards(editor, function, header, *exit, &exits))
}

/// A branch to `exit`, one of `exits`, sets a flag and leaves the switch. The flag is tested there.
fn leave_afterwards(
    editor: &mut Editor,
    function: &mut Function,
    header: u32,
    exit: u32,
    exits: &[u32],
) -> Result<()> {
    let merge = *declared(&function.blocks[&header])
        .first()
        .ok_or_else(malformed)?;
    let bool = editor.bool();
    let [no, yes] = [Op::ConstantFalse, Op::ConstantTrue].map(|op| editor.intern(op, bool, &[]));
    let (flag, test) = (function.variable(editor, bool), editor.new_id());
    let inside = function.region(header, &[exits, &[merge]].concat());
    function.append(header, Inst::new(Op::Store, &[flag, no]))?;
    for &label in &inside {
        let last = function.blocks[&label]
            .last()
            .cloned()
            .ok_or_else(malformed)?;
        let leaves = match (last.op, &last.args[..]) {
            (Op::Branch, &[to]) if to == exit => {
                Some(editor.new_value(Op::CopyObject, bool, &[yes]))
            }
            (Op::BranchConditional, &[test, a, b, ..]) if a == exit || b == exit => {
                let [a, b] = [a, b].map(|to| if to == exit { yes } else { no });
                Some(editor.new_value(Op::Select, bool, &[test, a, b]))
            }
            _ => None,
        };
        if let Some(leaves) = leaves {
            let store = Inst::new(Op::Store, &[flag, leaves.id]);
            function.append(label, leaves)?;
            function.append(label, store)?;
        }
        let block = function.blocks.entry(label).or_default();
        retarget(block, merge, test);
        retarget(block, exit, test);
        if let ([.., declaration, _], true) = (&mut block[..], label == header) {
            declaration.args[0] = test;
        }
    }
    let load = editor.new_value(Op::Load, bool, &[flag]);
    let branch = Inst::new(Op::BranchConditional, &[load.id, exit, merge]);
    function.add([
        Inst::label(test),
        load,
        Inst::new(Op::SelectionMerge, &[merge, 0]),
        branch,
    ]);
    // The cases no longer dominate what follows them.
    let mut outside = function.labels();
    outside.retain(|label| !inside.contains(label));
    spill(
        editor,
        function,
        inside.get(1..).unwrap_or_default(),
        &outside,
    )
}

/// naga reads one word for each literal, and compares as `int`.
fn selector_type(editor: &Editor, function: &Function, selector: u32) -> Result<u32> {
    let mut locals = function
        .head
        .iter()
        .chain(function.blocks.values().flatten());
    let ty = match locals.find(|inst| inst.id == selector) {
        Some(inst) => inst.ty,
        None => editor.get(selector)?.ty,
    };
    match editor.get(ty)?.arg(0) {
        64 => Err(editor.unsupported("WideSwitch")),
        _ => Ok(ty),
    }
}

fn construct(
    editor: &mut Editor,
    function: &Function,
    start: u32,
    cases: &BTreeSet<u32>,
    owners: &BTreeMap<u32, u32>,
) -> Result<Construct> {
    let (mut found, mut pending) = (Construct::default(), vec![start]);
    while let Some(label) = pending.pop() {
        editor.step(0)?;
        // A header comes before its merge block, so one that was not met is outside.
        match owners.get(&label).filter(|it| !found.blocks.contains(it)) {
            Some(_) => _ = found.exits.insert(label),
            None if label != start && cases.contains(&label) => found.next = Some(label),
            None if found.blocks.insert(label) => {
                pending.extend(successors(
                    function.blocks.get(&label).ok_or_else(malformed)?,
                ));
            }
            None => {}
        }
    }
    Ok(found)
}

/// Gives `if (test) break;` the merge block that an optimizer leaves out. naga would put the rest of the
/// case into the `else`, and take a case that ends in an `if` for one that falls through.
fn merge_conditional_exits(
    editor: &mut Editor,
    function: &mut Function,
    case: &mut Construct,
    owners: &BTreeMap<u32, u32>,
) {
    for label in case.blocks.clone() {
        let block = function.blocks.entry(label).or_default();
        let Some(last) = block
            .last()
            .filter(|it| it.op == Op::BranchConditional && declared(block).is_empty())
        else {
            continue;
        };
        let is_rest = |to: &u32| case.blocks.contains(to) && !owners.contains_key(to);
        let rest = match [last.arg(1), last.arg(2)] {
            [exit, rest] | [rest, exit] if case.exits.contains(&exit) && is_rest(&rest) => rest,
            _ => continue,
        };
        let merge = editor.new_id();
        retarget(block, rest, merge);
        block.insert(block.len() - 1, Inst::new(Op::SelectionMerge, &[merge, 0]));
        function.add([Inst::label(merge), Inst::new(Op::Branch, &[rest])]);
        case.blocks.insert(merge);
    }
}

/// Makes one case of `chain`, and returns its label. Each part runs if the selector names it or an
/// earlier one, since an earlier one that does not fall through has left the switch.
fn join(
    editor: &mut Editor,
    function: &mut Function,
    switch: &Switch,
    ty: u32,
    chain: &[(u32, Construct)],
) -> u32 {
    let bool = editor.bool();
    let (start, never) = (editor.new_id(), editor.intern(Op::ConstantFalse, bool, &[]));
    let outer = core::mem::replace(&mut editor.code, vec![Inst::label(start)]);
    let mut runs = never;
    for (label, own) in chain {
        let Some(next) = own.next else {
            editor.push(Op::Branch, &[*label]);
            break;
        };
        let (is_default, mut is_named) = (*label == switch.default, never);
        for [literal, _] in switch
            .cases
            .iter()
            .filter(|it| is_default || it[1] == *label)
        {
            let literal = editor.intern(Op::Constant, ty, &[*literal]);
            let is_equal = editor.emit(Op::IEqual, bool, &[switch.selector, literal]);
            is_named = editor.emit(Op::LogicalOr, bool, &[is_named, is_equal]);
        }
        if is_default {
            is_named = editor.emit(Op::LogicalNot, bool, &[is_named]);
        }
        runs = editor.emit(Op::LogicalOr, bool, &[runs, is_named]);
        let merge = editor.new_id();
        editor.code.extend([
            Inst::new(Op::SelectionMerge, &[merge, 0]),
            Inst::new(Op::BranchConditional, &[runs, *label, merge]),
            Inst::label(merge),
        ]);
        for label in &own.blocks {
            function
                .blocks
                .entry(*label)
                .and_modify(|block| retarget(block, next, merge));
        }
    }
    function.add(core::mem::replace(&mut editor.code, outer));
    start
}
