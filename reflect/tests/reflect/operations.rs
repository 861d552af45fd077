//! The operations on scalars, against a reference that follows the specification.

use std::collections::BTreeSet;

use spirv_inlay_reflect::binary::Module;
use spirv_inlay_reflect::*;

use crate::support::operands::{Signature, mask, signatures, type_name};
use crate::support::random::Random;
use crate::support::reference::{expected, float, nearest, same};
use crate::support::text::{compute, constant};
use crate::support::{Shader, scalars};

#[track_caller]
fn assert_agrees(signature: &Signature, operands: &[u64]) {
    let (found, expected) = (signature.evaluate(operands), expected(signature, operands));
    let agrees = match (found, expected) {
        (Ok(found), Ok(expected)) => same(found, expected, signature.result),
        _ => found == expected,
    };
    assert!(
        agrees,
        "{signature:?} of {operands:x?} is {found:x?}, not {expected:x?}"
    );
}

#[test]
fn every_operation_at_every_width() {
    let signatures = signatures();
    // The other three of the 39 work on composites.
    assert_eq!(
        signatures
            .iter()
            .map(|found| found.op)
            .collect::<BTreeSet<_>>()
            .len(),
        36
    );
    let mut random = Random(1);
    for signature in &signatures {
        for operands in signature.cases(100, &mut random) {
            assert_agrees(signature, &operands);
        }
    }
}

#[test]
fn remainders_take_their_sign_from_different_operands() {
    let apply = |op, a: i8, b: i8| {
        let signature = Signature {
            op,
            result: Scalar::I8,
            operands: vec![Scalar::I8; 2],
        };
        signature
            .evaluate(&[a as u8 as u64, b as u8 as u64])
            .map(|bits| bits as i8)
    };
    let pairs = [(7, 3), (-7, 3), (7, -3), (-7, -3)];
    assert_eq!(
        pairs.map(|(a, b)| apply(Operation::SDiv, a, b)),
        [2, -2, -2, 2].map(Ok)
    );
    assert_eq!(
        pairs.map(|(a, b)| apply(Operation::SRem, a, b)),
        [1, -1, 1, -1].map(Ok)
    );
    assert_eq!(
        pairs.map(|(a, b)| apply(Operation::SMod, a, b)),
        [1, 2, -2, -1].map(Ok)
    );
    assert_eq!(
        apply(Operation::SMod, i8::MIN, -1),
        Err(Fault::DivisionOverflow)
    );
}

/// Each value widens exactly, and so do the ties and their neighbours narrow.
#[test]
fn every_narrow_float_converts_both_ways() {
    use Scalar::*;
    for (narrow, step) in [(F16, 7), (BFloat16, 7), (Float8E4M3, 1), (Float8E5M2, 1)] {
        let convert = |result, from| Signature {
            op: Operation::FConvert,
            result,
            operands: vec![from],
        };
        let (widen, round) = (convert(F64, narrow), convert(narrow, F64));
        for bits in (0..mask(narrow)).step_by(step) {
            assert_agrees(&widen, &[bits]);
            let value = float(bits, narrow);
            let tie = value.midpoint(float(bits + 1, narrow));
            for value in [value, tie.next_down(), tie, tie.next_up()] {
                assert_agrees(&round, &[value.to_bits()]);
            }
        }
    }
}

#[test]
fn every_half_survives_a_round_trip() {
    for bits in 0..=u16::MAX {
        let wide = f16_to_f32(bits);
        assert!(same(
            f64::from(wide).to_bits(),
            float(bits.into(), Scalar::F16).to_bits(),
            Scalar::F64
        ));
        assert!(same(f16_from_f32(wide).into(), bits.into(), Scalar::F16));
    }
    let above_a_tie = 1.0 + 2f64.powi(-11) + 2f64.powi(-40);
    assert_eq!(
        u64::from(f16_from_f64(above_a_tie)),
        nearest(above_a_tie, Scalar::F16)
    );
    assert_ne!(f16_from_f64(above_a_tie), f16_from_f32(above_a_tie as f32));
}

/// On scalars, and on vectors whose two components are different cases.
#[test]
fn baking_folds_every_operation_at_every_width() {
    let mut random = Random(2);
    let (mut text, mut values, mut wanted) = ("Version 1 5\n".to_owned(), Vec::new(), Vec::new());
    for (number, signature) in signatures().into_iter().enumerate() {
        let all = signature.cases(1, &mut random);
        let cases = [&all[all.len() - 1], &all[random.below(all.len())]];
        let (mut scalar_ids, mut vector_ids) = (String::new(), String::new());
        for (position, &ty) in signature.operands.iter().enumerate() {
            let default = if ty == Scalar::Bool { "false" } else { "0" };
            let (id, ty) = (values.len() as u32, type_name(ty));
            for (id, case) in (id..).zip(cases) {
                text += &constant(&format!("c{id}"), id, &ty, default);
                values.push((id, case[position]));
            }
            text += &format!(
                "%v{id} = SpecConstantComposite %{ty}x2 %c{id} %c{}\n",
                id + 1
            );
            scalar_ids += &format!(" %c{id}");
            vector_ids += &format!(" %v{id}");
        }
        let (op, ty) = (signature.op, type_name(signature.result));
        text += &format!("%scalar{number} = SpecConstantOp %{ty} {op}{scalar_ids}\n");
        text += &format!("%vector{number} = SpecConstantOp %{ty}x2 {op}{vector_ids}\n");
        wanted.push((
            cases.map(|case| expected(&signature, case).unwrap_or(0)),
            signature,
        ));
    }

    let baked = Shader::valid(&compute(&text, "")).baked(&values);
    let module = Module::parse(&baked).unwrap();
    for (number, ([first, second], signature)) in wanted.into_iter().enumerate() {
        let found =
            ["scalar", "vector"].map(|name| scalars(&module, baked.id(&format!("{name}{number}"))));
        let found = found.concat();
        assert_eq!(found.len(), 3);
        for (found, wanted) in found.into_iter().zip([first, first, second]) {
            let ty = signature.result;
            assert!(
                same(found & mask(ty), wanted, ty),
                "{signature:?}: {found:x}, not {wanted:x}"
            );
        }
    }
}

#[test]
fn a_fault_spreads_except_from_the_side_that_is_not_selected() {
    let operation = |op, operand, args| Node::Operation {
        op,
        result: Scalar::U32,
        operand,
        args,
    };
    let nodes = [
        Node::Input {
            constant: 0,
            default: 0,
        },
        Node::Constant(5),
        Node::Undefined,
        operation(Operation::UDiv, Scalar::U32, [1, 0, 0]),
        operation(Operation::IAdd, Scalar::U32, [1, 3, 0]),
        operation(Operation::Select, Scalar::Bool, [0, 2, 1]),
        operation(Operation::Select, Scalar::Bool, [2, 1, 1]),
    ];
    let values = |set| {
        let mut values = [Ok(0); 7];
        evaluate(&nodes, set, &mut values);
        [values[4], values[5], values[6]]
    };
    let undefined = Err(Fault::UndefinedOperand);
    assert_eq!(values(&[]), [Err(Fault::DivisionByZero), Ok(5), undefined]);
    assert_eq!(values(&[Some(1)]), [Ok(10), undefined, undefined]);
}

#[test]
fn evaluation_works_in_a_const_and_with_nodes_that_make_no_sense() {
    const fn not(operand: u32) -> Node {
        Node::Operation {
            op: Operation::Not,
            result: Scalar::U8,
            operand: Scalar::U8,
            args: [operand, 0, 0],
        }
    }
    const VALUES: [Result<u64, Fault>; 4] = {
        let mut values = [Ok(0); 4];
        evaluate(
            &[Node::Constant(1), not(0), not(2), not(99), not(0)],
            &[],
            &mut values,
        );
        values
    };
    let undefined = Err(Fault::UndefinedOperand);
    assert_eq!(VALUES, [Ok(1), Ok(0xFE), undefined, undefined]);
}
