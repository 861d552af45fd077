//! Every scalar operation at every width, and operands to try it with. The device tests use it too.

use spirv_inlay_reflect::Operation::{self, *};
use spirv_inlay_reflect::Scalar::{self, *};
use spirv_inlay_reflect::{Fault, Node, evaluate};

use super::random::Random;

const INTEGERS: [Scalar; 8] = [I8, U8, I16, U16, I32, U32, I64, U64];
const FLOATS: [Scalar; 3] = [F16, F32, F64];

#[derive(Clone, Debug)]
pub struct Signature {
    pub op: Operation,
    pub result: Scalar,
    pub operands: Vec<Scalar>,
}

/// The 36 operations on scalars, with the types that SPIR-V allows each.
#[rustfmt::skip]
pub fn signatures() -> Vec<Signature> {
    let mut all = Vec::new();
    let mut add = |ops: &[Operation], result, operands: &[Scalar]| {
        all.extend(ops.iter().map(|&op| Signature { op, result, operands: operands.to_vec() }));
    };
    for (index, int) in INTEGERS.into_iter().enumerate() {
        // The other signedness: the operation must not take its meaning from the type.
        let twin = INTEGERS[index ^ 1];
        add(&[IAdd, ISub, IMul, SDiv, SRem, SMod], int, &[int, twin]);
        add(&[BitwiseOr, BitwiseXor, BitwiseAnd], int, &[twin, int]);
        add(&[SNegate, Not], int, &[twin]);
        add(&[IEqual, INotEqual], Bool, &[int, twin]);
        add(&[ULessThan, UGreaterThan, ULessThanEqual, UGreaterThanEqual], Bool, &[int, int]);
        add(&[SLessThan, SGreaterThan, SLessThanEqual, SGreaterThanEqual], Bool, &[int, int]);
        if !int.is_signed() {
            add(&[UDiv, UMod], int, &[int, int]);
        }
        for count in [I8, U16, U32, I64] {
            add(&[ShiftLeftLogical, ShiftRightLogical, ShiftRightArithmetic], int, &[int, count]);
        }
        for from in INTEGERS.into_iter().filter(|from| from.size() != int.size()) {
            add(if int.is_signed() { &[SConvert] } else { &[SConvert, UConvert] }, int, &[from]);
        }
    }
    for to in FLOATS {
        FLOATS.into_iter().filter(|&from| from != to).for_each(|from| add(&[FConvert], to, &[from]));
    }
    add(&[QuantizeToF16], F32, &[F32]);
    add(&[LogicalOr, LogicalAnd, LogicalEqual, LogicalNotEqual], Bool, &[Bool, Bool]);
    add(&[LogicalNot], Bool, &[Bool]);
    for ty in INTEGERS.into_iter().chain(FLOATS).chain([Bool]) {
        add(&[Select], ty, &[Bool, ty, ty]);
    }
    all
}

impl Signature {
    /// Every combination of edge values, and then so many random ones.
    pub fn cases(&self, random_cases: usize, random: &mut Random) -> Vec<Vec<u64>> {
        let mut cases = vec![Vec::new()];
        for position in 0..self.operands.len() {
            let edges = self.edges(position);
            let extend =
                |case: Vec<u64>| edges.iter().map(move |&edge| [&case[..], &[edge]].concat());
            cases = cases.into_iter().flat_map(extend).collect();
        }
        for _ in 0..random_cases {
            let positions = 0..self.operands.len();
            cases.push(
                positions
                    .map(|position| self.any(position, random))
                    .collect(),
            );
        }
        cases
    }

    /// What the evaluator makes of these operands.
    pub fn evaluate(&self, operands: &[u64]) -> Result<u64, Fault> {
        let input = |constant| Node::Input {
            constant,
            default: 0,
        };
        let operation = Node::Operation {
            op: self.op,
            result: self.result,
            operand: self.operands[0],
            args: [0, 1, 2],
        };
        let set: Vec<_> = operands.iter().copied().map(Some).collect();
        let mut values = [Ok(0); 4];
        evaluate(
            &[input(0), input(1), input(2), operation],
            &set,
            &mut values,
        );
        values[3]
    }

    fn is_shift_count(&self, position: usize) -> bool {
        position == 1 && self.op.name().starts_with("Shift")
    }

    fn edges(&self, position: usize) -> Vec<u64> {
        let ty = self.operands[position];
        let (all, width) = (mask(ty), 8 * u64::from(self.result.size()));
        match ty {
            Bool => vec![0, 1],
            _ if self.op == Select => vec![all / 3, all / 5],
            _ if self.is_shift_count(position) => vec![0, 1, width - 1, width, all / 2 + 1, all],
            F16 => vec![
                0, 0x8000, 1, 0x3FF, 0x400, 0x3C00, 0xBC01, 0x7BFF, 0x7C00, 0xFC00, 0x7E00,
            ],
            F32 => float_edges().map(|x| (x as f32).to_bits().into()).collect(),
            F64 => float_edges().map(f64::to_bits).collect(),
            _ => vec![0, 1, 7, all / 2, all / 2 + 1, all - 2, all],
        }
    }

    fn any(&self, position: usize, random: &mut Random) -> u64 {
        let ty = self.operands[position];
        // Mostly within the range of a half, where rounding has something to decide.
        let float = random.bits() as i64 as f64 * 2f64.powi(random.below(44) as i32 - 89);
        match ty {
            _ if self.is_shift_count(position) => {
                random.below(8 * self.result.size() as usize) as u64
            }
            F32 => (float as f32).to_bits().into(),
            F64 => float.to_bits(),
            Bool | F16 => random.bits() & mask(ty),
            // Of every magnitude, or most quotients would be 0 or 1.
            _ => {
                (random.bits() as i64 >> (63 - random.below(8 * ty.size() as usize))) as u64
                    & mask(ty)
            }
        }
    }
}

/// Ties, the ends of the ranges of halves and floats, and a number that rounding twice gets wrong.
fn float_edges() -> impl Iterator<Item = f64> {
    let two = |power| 2f64.powi(power);
    let ties = [2049.0, 2051.0, 1.0 + two(-24), 1.0 + two(-11) + two(-40)];
    let ends = [
        65504.0,
        65519.0,
        65520.0,
        1e39,
        two(-14),
        two(-15),
        two(-24),
        two(-25),
        two(-149),
    ];
    let all = [0.0, 1.0, 0.1, f64::INFINITY, f64::NAN]
        .into_iter()
        .chain(ties)
        .chain(ends);
    all.flat_map(|value| [value, -value])
}

/// The bits that a value of this type can have.
pub fn mask(ty: Scalar) -> u64 {
    match ty {
        Bool => 1,
        _ => u64::MAX >> (64 - 8 * ty.size()),
    }
}

/// What the assembler calls it.
pub fn type_name(ty: Scalar) -> String {
    format!("{ty:?}").to_lowercase()
}
