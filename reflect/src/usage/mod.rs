//! Finds how each entry point accesses each resource.
//!
//! [`Code::scan`] reads the functions once, and records three things for each basic block: its
//! *touches* (direct accesses through an id), its calls, and its *flows* (an access to one id is
//! also an access to another, as from a parameter to its argument). [`Usage::trace`] then follows
//! these from one entry point. If an id may refer to several resources, all of them count.

mod control_flow;
mod effects;
mod flags;
mod roles;
mod scan;
mod trace;

use alloc::{collections::BTreeSet, vec::Vec};
use core::ops::Range;

pub(crate) use trace::Usage;

/// How an id is accessed, as a set of the bits below.
type Effects = u16;
const MENTION: Effects = 1;
const READ: Effects = 2;
const WRITE: Effects = 4;
const COMPARE: Effects = 8;
const DISCARD: Effects = 16;
const UNKNOWN: Effects = 32;
/// Only the entry point's interface list names it.
const LISTED: Effects = 64;
const SAMPLE: Effects = 128;
/// A sample without a comparison, of an integer or a depth image.
const UNFILTERABLE: Effects = 256;

/// Effects of the whole invocation, such as a discard, are recorded on this id, which no module can
/// define.
const INVOCATION: u32 = 0;

/// Stands for the basic block of a flow that comes from a global initializer.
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
    /// Whether control flow can reach it from the start of its function.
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
