//! The program that computes sizes from specialization constants, and its evaluator.

mod float;
mod operation;

pub use float::{f16_from_f32, f16_from_f64, f16_to_f32};
pub use operation::{Fault, Operation};

use super::Scalar;

/// One step of the program that computes sizes from specialization constants.
///
/// A value is the bits of a scalar, zero-extended. A `bool` is 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Node {
    /// Always these bits.
    Constant(u64),
    /// `OpUndef`.
    Undefined,
    /// A specialization constant.
    Input {
        /// The position in [`Interface::spec_constants`](crate::Interface::spec_constants).
        constant: u32,
        /// Its value when it is not set. Constants that share an id each have their own.
        default: u64,
    },
    /// An operation on earlier nodes.
    Operation {
        /// The operation.
        op: Operation,
        /// The type of the result.
        result: Scalar,
        /// The type of the first operand.
        operand: Scalar,
        /// The positions of the operands. Those beyond [`Operation::arity`] are 0.
        args: [u32; 3],
    },
}

impl Node {
    /// The positions of the nodes that it is computed from.
    pub fn operands(&self) -> &[u32] {
        match self {
            Self::Operation { op, args, .. } => &args[..op.arity()],
            _ => &[],
        }
    }

    /// The node's value, given the values of all earlier nodes.
    pub(crate) const fn value(
        &self,
        set: &[Option<u64>],
        earlier: &[Result<u64, Fault>],
    ) -> Result<u64, Fault> {
        match *self {
            Self::Constant(bits) => Ok(bits),
            Self::Undefined => Err(Fault::UndefinedOperand),
            Self::Input { constant, default } if constant as usize >= set.len() => Ok(default),
            Self::Input { constant, default } => match set[constant as usize] {
                Some(bits) => Ok(bits),
                None => Ok(default),
            },
            Self::Operation {
                op,
                result,
                operand,
                args: [a, b, c],
            } => op.apply(
                result,
                operand,
                [get(earlier, a), get(earlier, b), get(earlier, c)],
            ),
        }
    }
}

const fn get(values: &[Result<u64, Fault>], index: u32) -> Result<u64, Fault> {
    if (index as usize) < values.len() {
        values[index as usize]
    } else {
        Err(Fault::UndefinedOperand)
    }
}

/// Writes the value of each node to the same position in `out`.
///
/// `set` has the bits of each specialization constant, zero-extended, or `None` for its default. A
/// fault propagates to every dependent node, except from the operand that a
/// [`Select`](Operation::Select) does not choose.
///
/// It never panics. Constants beyond `set` keep their defaults, nodes beyond `out` are left out, and
/// an operand that is not an earlier node is undefined.
///
/// ```
/// use spirv_inlay_reflect::{Fault, Node, Operation, Scalar, evaluate};
///
/// // 256 / GROUP
/// let nodes = [
///     Node::Constant(256),
///     Node::Input { constant: 0, default: 64 },
///     Node::Operation {
///         op: Operation::UDiv,
///         result: Scalar::U32,
///         operand: Scalar::U32,
///         args: [0, 1, 0],
///     },
/// ];
/// let mut values = [Ok(0); 3];
/// evaluate(&nodes, &[None], &mut values);
/// assert_eq!(values[2], Ok(4));
/// evaluate(&nodes, &[Some(0)], &mut values);
/// assert_eq!(values[2], Err(Fault::DivisionByZero));
/// ```
pub const fn evaluate(nodes: &[Node], set: &[Option<u64>], out: &mut [Result<u64, Fault>]) {
    let mut index = 0;
    while index < nodes.len() && index < out.len() {
        out[index] = nodes[index].value(set, out.split_at(index).0);
        index += 1;
    }
}
