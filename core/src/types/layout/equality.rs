//! `PartialEq` of every generated struct, read off its layout, which skips the padding.
//!
//! The layout is flattened while compiling, so an optimized build has a plain comparison. That
//! happens only for the structs that a program compares.

use super::TypeLayout;
use crate::{F16, ShaderStruct};
use bytemuck::{Pod, bytes_of, pod_read_unaligned as read};
use spirv_inlay_reflect::Scalar;

/// Whether all members are equal, floats by their value.
#[inline]
pub fn equal<T: ShaderStruct>(a: &T, b: &T) -> bool {
    let (a, b) = (bytes_of(a), bytes_of(b));
    // Written out, since the optimizer does not unroll a loop of such bodies.
    macro_rules! each_run {
        ($($index:literal)*) => {{
            const { assert!([$($index),*].len() == MOST_RUNS) };
            $(const { T::RUNS.list[$index] }.equals(a, b))&&*
        }};
    }
    match const { T::RUNS.is_whole } {
        true => each_run!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15),
        false => walk(T::RECORD, a, b),
    }
}

const MOST_RUNS: usize = 16;

/// `len` bytes of scalars, `times` times, `stride` bytes apart.
#[derive(Clone, Copy)]
struct Run {
    /// `U8` for all that is compared by its bits.
    scalar: Scalar,
    offset: usize,
    len: usize,
    times: usize,
    stride: usize,
}

impl Run {
    const fn new(layout: TypeLayout) -> Self {
        let scalar = match layout {
            TypeLayout::Scalar(float @ (Scalar::F16 | Scalar::F32 | Scalar::F64)) => float,
            _ => Scalar::U8,
        };
        Self {
            scalar,
            offset: 0,
            len: layout.extent(),
            times: 1,
            stride: 0,
        }
    }

    #[inline(always)]
    fn equals(self, a: &[u8], b: &[u8]) -> bool {
        let mut time = 0;
        while time < self.times {
            let start = self.offset + time * self.stride;
            let (a, b) = (&a[start..start + self.len], &b[start..start + self.len]);
            let is_equal = match self.scalar {
                Scalar::F16 => floats_equal::<F16>(a, b),
                Scalar::F32 => floats_equal::<f32>(a, b),
                Scalar::F64 => floats_equal::<f64>(a, b),
                _ => a == b,
            };
            if !is_equal {
                return false;
            }
            time += 1;
        }
        true
    }
}

/// Without an early exit, this becomes vector instructions.
#[inline(always)]
fn floats_equal<F: Pod + PartialEq>(a: &[u8], b: &[u8]) -> bool {
    let pairs = a
        .chunks_exact(size_of::<F>())
        .zip(b.chunks_exact(size_of::<F>()));
    pairs.fold(true, |all, (a, b)| all & (read::<F>(a) == read::<F>(b)))
}

trait Flattened: ShaderStruct {
    const RUNS: Runs = Runs::of(Self::RECORD, MOST_STEPS);
}

impl<T: ShaderStruct> Flattened for T {}

/// rustc limits the depth and the length of a constant's evaluation. The parts of a type share its steps.
const MOST_STEPS: usize = 8192;

struct Runs {
    list: [Run; MOST_RUNS],
    len: usize,
    /// False if the layout is too intricate for the list.
    is_whole: bool,
}

impl Runs {
    const fn of(layout: TypeLayout, steps: usize) -> Self {
        let none = Run {
            scalar: Scalar::U8,
            offset: 0,
            len: 0,
            times: 0,
            stride: 0,
        };
        let mut runs = Self {
            list: [none; MOST_RUNS],
            len: 0,
            is_whole: true,
        };
        match (layout, layout.sequence()) {
            _ if steps == 0 => runs.is_whole = false,
            (TypeLayout::Tail(..), _) => {}
            (TypeLayout::Struct(layout), _) => each!(member in layout.members => if runs.is_whole {
                runs.add(&Self::of(member.layout, steps / (layout.members.len() + 1)), member.offset, 1, 0);
            }),
            (_, Some(parts)) => runs.add(
                &Self::of(parts.element, steps * 3 / 4),
                0,
                parts.len,
                parts.stride,
            ),
            (_, None) => runs.push(Run::new(layout)),
        }
        runs
    }

    /// Adds `part` at `offset`, `times` times and `stride` bytes apart.
    const fn add(&mut self, part: &Self, offset: usize, times: usize, stride: usize) {
        self.is_whole &= part.is_whole;
        each!(run in part.list.split_at(part.len).0 => {
            let run = Run { offset: offset + run.offset, ..*run };
            match (times, run.times) {
                (1, _) => self.push(run),
                (_, 1) if run.len == stride => self.push(Run { len: stride * times, ..run }),
                (_, 1) => self.push(Run { times, stride, ..run }),
                (_, inner) if inner * run.stride == stride => self.push(Run { times: inner * times, ..run }),
                _ => self.is_whole = false,
            }
        });
    }

    const fn push(&mut self, run: Run) {
        match self.list.split_at_mut(self.len) {
            ([.., last], _)
                if last.times == 1
                    && run.times == 1
                    && same!(last.scalar, run.scalar)
                    && last.offset + last.len == run.offset =>
            {
                last.len += run.len;
            }
            (_, [free, ..]) => (*free, self.len) = (run, self.len + 1),
            _ => self.is_whole = false,
        }
    }
}

fn walk(layout: TypeLayout, a: &[u8], b: &[u8]) -> bool {
    let part = |layout: TypeLayout, at: usize| walk(layout, &a[at..], &b[at..]);
    match (layout, layout.sequence()) {
        (TypeLayout::Tail(..), _) => true,
        (TypeLayout::Struct(layout), _) => layout
            .members
            .iter()
            .all(|own| part(own.layout, own.offset)),
        (_, Some(parts)) => (0..parts.len).all(|index| part(parts.element, index * parts.stride)),
        (_, None) => Run::new(layout).equals(a, b),
    }
}
