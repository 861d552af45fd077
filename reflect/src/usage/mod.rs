//! What the code of each entry point does with each resource.
//!
//! [`Code::scan`] reads the functions once, and notes three things for each block: its *touches* (it
//! reads or writes through an id), its calls, and *flows* (what is done to one id is done to
//! another, as to a parameter and its argument). [`Usage::trace`] then follows these from one entry
//! point. Where an id may stand for several resources, all of them count.

mod control_flow;
mod effects;
mod flags;
mod roles;
mod scan;
mod trace;

use alloc::{collections::BTreeSet, vec::Vec};
use core::ops::Range;

pub(crate) use trace::Usage;

/// What is done to an id, as a set of these bits.
type Effects = u8;
const MENTION: Effects = 1;
const READ: Effects = 2;
const WRITE: Effects = 4;
const COMPARE: Effects = 8;
const DISCARD: Effects = 16;
const UNKNOWN: Effects = 32;

/// Effects that are on no resource are noted on this id, which no module can define.
const INVOCATION: u32 = 0;

/// The block of a flow that comes from a global initializer.
const EVERYWHERE: u32 = u32::MAX;

#[derive(Default)]
pub(crate) struct Code {
    /// The result types of `OpConvertUToPtr` and `OpBitcast`.
    pub cast_types: BTreeSet<u32>,
    /// By id: the variable, parameter or merged value that it is derived from, or 0 for itself.
    origins: Vec<u32>,
    /// By id: the position of a label in `blocks`, or of a function in `functions`.
    positions: Vec<u32>,
    /// By id: one more than the position of its first flow, or 0.
    first_flows: Vec<u32>,
    functions: Vec<Function>,
    blocks: Vec<Block>,
    touches: Vec<Touch>,
    calls: Vec<Call>,
    flows: Vec<Flow>,
}

struct Function {
    touches: Range<usize>,
    calls: Range<usize>,
}

#[derive(Clone, Copy)]
struct Block {
    function: u32,
    /// From the start of its function.
    is_reachable: bool,
    /// Where its successors start, in a list that is kept only while its function is scanned.
    first_successor: u32,
}

#[derive(Clone, Copy)]
struct Touch {
    id: u32,
    effects: Effects,
    block: u32,
}

#[derive(Clone, Copy)]
struct Call {
    function: u32,
    block: u32,
}

#[derive(Clone, Copy)]
struct Flow {
    to: u32,
    block: u32,
    /// One more than the position of the next flow from the same id, or 0.
    next: u32,
}
