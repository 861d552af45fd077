//! Follows calls and flows from one entry point. Both graphs may have cycles, so an id or a
//! function is revisited only when it gains an effect.

use alloc::{vec, vec::Vec};

use super::{
    COMPARE, Code, DISCARD, EVERYWHERE, Effects, INVOCATION, LISTED, MENTION, READ, SAMPLE,
    UNFILTERABLE, UNKNOWN, WRITE,
};
use crate::binary::Id;
use crate::context::Context;
use crate::error::Result;
use crate::{Access, Sampling};

/// The effects that count even in unreachable code, because Vulkan's static use includes it.
const STATIC: Effects = MENTION | COMPARE | SAMPLE | UNFILTERABLE;
const ANY: Effects = Effects::MAX;

pub(crate) struct Usage<'c> {
    code: &'c Code,
    /// By id.
    effects: Vec<Effects>,
    touched: Vec<u32>,
    /// By function, a mask of the effects that count: 0 if it is never called, `STATIC` if only
    /// unreachable code calls it, else `ANY`.
    filters: Vec<Effects>,
    called: Vec<u32>,
}

impl<'c> Usage<'c> {
    pub fn new(code: &'c Code) -> Self {
        Self {
            code,
            effects: vec![0; code.origins.len()],
            touched: Vec::new(),
            filters: vec![0; code.functions.len()],
            called: Vec::new(),
        }
    }

    /// Computes the effects of one entry point, from its function and its interface list. The
    /// previous entry point's are forgotten.
    pub fn trace(&mut self, cx: &Context<'_>, function: Id, listed: &[u32]) -> Result<()> {
        self.touched
            .drain(..)
            .for_each(|id| self.effects[id as usize] = 0);
        self.called
            .drain(..)
            .for_each(|function| self.filters[function as usize] = 0);
        self.follow_calls(cx, function)?;
        self.apply_touches(cx)?;
        self.follow_flows(cx)?;
        for &id in listed {
            if let Some(effects @ 0) = self.effects.get_mut(id as usize) {
                *effects = LISTED;
                self.touched.push(id);
            }
        }
        Ok(())
    }

    /// `None` if the variable is not statically used.
    pub fn access(&self, variable: Id) -> Option<Access> {
        let effects = self.effects[variable.0 as usize];
        (effects != 0).then_some(Access::new(effects & READ != 0, effects & WRITE != 0))
    }

    /// Whether code names the variable, as opposed to only the interface list.
    pub fn is_referenced(&self, variable: Id) -> bool {
        self.effects[variable.0 as usize] & !LISTED != 0
    }

    pub fn compares(&self, variable: Id) -> bool {
        self.effects[variable.0 as usize] & COMPARE != 0
    }

    pub fn sampling(&self, variable: Id) -> Sampling {
        match self.effects[variable.0 as usize] & (SAMPLE | UNFILTERABLE) {
            0 => Sampling::Never,
            SAMPLE => Sampling::Filterable,
            _ => Sampling::Unfilterable,
        }
    }

    pub fn discards(&self) -> bool {
        self.effects[INVOCATION as usize] & DISCARD != 0
    }

    pub fn runs_unknown_code(&self) -> bool {
        self.effects[INVOCATION as usize] & UNKNOWN != 0
    }

    fn follow_calls(&mut self, cx: &Context<'_>, entry: Id) -> Result<()> {
        let code = self.code;
        let mut pending = vec![(entry.0, ANY)];
        while let Some((id, filter)) = pending.pop() {
            let function = code.positions[id as usize];
            let known = &mut self.filters[function as usize];
            if *known >= filter {
                continue;
            }
            if *known == 0 {
                self.called.push(function);
            }
            *known = filter;
            let calls = &code.calls[code.functions[function as usize].calls.clone()];
            cx.spend(1 + calls.len())?;
            pending.extend(
                calls
                    .iter()
                    .map(|call| (call.function, self.filter(call.block))),
            );
        }
        Ok(())
    }

    fn apply_touches(&mut self, cx: &Context<'_>) -> Result<()> {
        for &function in &self.called {
            let filter = self.filters[function as usize];
            let range = &self.code.functions[function as usize].touches;
            cx.spend(range.len())?;
            for touch in &self.code.touches[range.clone()] {
                let effects = &mut self.effects[touch.id as usize];
                if *effects == 0 {
                    self.touched.push(touch.id);
                }
                let is_reachable = self.code.blocks[touch.block as usize].is_reachable;
                *effects |= touch.effects & if is_reachable { filter } else { STATIC };
            }
        }
        Ok(())
    }

    fn follow_flows(&mut self, cx: &Context<'_>) -> Result<()> {
        let code = self.code;
        let mut pending = self.touched.clone();
        while let Some(from) = pending.pop() {
            let effects = self.effects[from as usize];
            let mut next = code.first_flows[from as usize];
            while next != 0 {
                cx.spend(1)?;
                let flow = code.flows[next as usize - 1];
                next = flow.next;
                let to = match code.origins[flow.to as usize] {
                    0 => flow.to,
                    origin => origin,
                };
                let known = self.effects[to as usize];
                let widened = known | effects & self.filter(flow.block);
                if widened != known {
                    if known == 0 {
                        self.touched.push(to);
                    }
                    self.effects[to as usize] = widened;
                    pending.push(to);
                }
            }
        }
        Ok(())
    }

    /// The mask of effects that count in a basic block.
    fn filter(&self, block: u32) -> Effects {
        if block == EVERYWHERE {
            return ANY;
        }
        let block = self.code.blocks[block as usize];
        self.filters[block.function as usize] & if block.is_reachable { ANY } else { STATIC }
    }
}
