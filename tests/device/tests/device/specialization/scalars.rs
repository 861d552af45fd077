//! The 36 operations that work on scalars, and on vectors by component.

use std::collections::BTreeMap;

use spirv_inlay_device_tests::Device;
use spirv_inlay_reflect::{Operation, Scalar};

use super::batch::Batch;
use super::support::operands::{Signature, signatures, type_name};
use super::support::random::Random;
use super::support::reference::{expected, nearest, same};

const RANDOM_CASES: usize = 8;

/// Vulkan adds to what SPIR-V leaves undefined: without `maintenance8`, a remainder of or by a
/// negative number.
fn is_defined(signature: &Signature, operands: &[u64]) -> bool {
    let is_negative = |&bits: &u64| bits >> (8 * signature.operands[0].size() - 1) != 0;
    let is_remainder = matches!(signature.op, Operation::SRem | Operation::SMod);
    expected(signature, operands).is_ok() && !(is_remainder && operands.iter().any(is_negative))
}

/// What comes of going from `double` to half by way of `float`, as lavapipe 22.3 does.
///
/// 1 + 2^-11 + 2^-40 is above the midpoint of two halves, but as a `float` it is the midpoint, and
/// then goes down to the even one. Unless a module declares a rounding mode, Vulkan lets a driver
/// choose either neighbour. The evaluator must still give the nearest. Declaring `RoundingModeRTE`
/// here would settle it, but crashes version 1.3.239 of the validation layer.
fn rounded_twice(signature: &Signature, operands: &[u64]) -> Option<u64> {
    let conversion = (signature.op, signature.operands[0], signature.result);
    let single = f64::from_bits(operands[0]) as f32;
    (conversion == (Operation::FConvert, Scalar::F64, Scalar::F16))
        .then(|| nearest(single.into(), Scalar::F16))
}

/// Each case as scalars, and the last two also as the components of a vector. Returns the operands
/// of each stored value.
fn add(batch: &mut Batch, signature: &Signature, random: &mut Random) -> Vec<Vec<u64>> {
    let mut cases = signature.cases(RANDOM_CASES, random);
    cases.retain(|operands| is_defined(signature, operands));
    let (op, result) = (signature.op, type_name(signature.result));
    for operands in &cases {
        let typed = signature.operands.iter().zip(operands);
        let ids: Vec<_> = typed.map(|(&ty, &bits)| batch.input(ty, bits)).collect();
        let value = batch.define(&format!("SpecConstantOp %{result} {op} {}", ids.join(" ")));
        batch.store(signature.result, &value, "");
    }

    let pair = cases.last_chunk::<2>().unwrap().clone();
    let mut vectors = String::new();
    for (position, &ty) in signature.operands.iter().enumerate() {
        let [x, y] = pair
            .each_ref()
            .map(|operands| batch.input(ty, operands[position]));
        vectors += &batch.define(&format!(
            "SpecConstantComposite %{}x2 {x} {y}",
            type_name(ty)
        ));
        vectors += " ";
    }
    let value = batch.define(&format!("SpecConstantOp %{result}x2 {op} {vectors}"));
    batch.store(signature.result, &value, "0");
    batch.store(signature.result, &value, "1");
    cases.extend(pair);
    cases
}

#[test]
fn driver_evaluator_and_baked_module_agree() {
    let mut by_operation = BTreeMap::<_, Vec<_>>::new();
    for signature in signatures() {
        by_operation
            .entry(signature.op)
            .or_default()
            .push(signature);
    }
    assert_eq!(by_operation.len(), 36);

    let (device, mut random) = (Device::open(), Random(4));
    let (mut compared, mut differences) = (0, Vec::new());
    for signatures in by_operation.values() {
        let (mut batch, mut cases) = (Batch::default(), Vec::new());
        for signature in signatures {
            let added = add(&mut batch, signature, &mut random);
            cases.extend(added.into_iter().map(|operands| (signature, operands)));
        }
        let stored = batch.run(&device);
        assert_eq!(stored.len(), cases.len());
        for ((signature, operands), stored) in cases.into_iter().zip(stored) {
            let evaluated = signature.evaluate(&operands).unwrap();
            let is_evaluated = |bits| same(bits, evaluated, signature.result);
            let is_excused = rounded_twice(signature, &operands) == Some(stored.specialized);
            if !is_evaluated(expected(signature, &operands).unwrap())
                || !is_evaluated(stored.baked)
                || !(is_evaluated(stored.specialized) || is_excused)
            {
                differences.push(format!(
                    "{signature:?} of {operands:x?}: {evaluated:x}, {stored:x?}"
                ));
            }
            compared += 1;
        }
    }
    println!("{compared} values compared");
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
