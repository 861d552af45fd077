//! `VectorShuffle`, `CompositeExtract` and `CompositeInsert`, on every type of scalar.

use spirv_inlay_device_tests::Device;
use spirv_inlay_reflect::Scalar::{self, *};

use super::batch::Batch;
use super::support::operands::{mask, type_name};
use super::support::random::Random;
use super::support::text::structure;

/// The way to each scalar of a `struct { T first; vec2<T> pairs[2]; }`.
const PATHS: [&str; 5] = ["0", "1 0 0", "1 0 1", "1 1 0", "1 1 1"];

/// The operands of one batch: five scalars, and the composites that hold them.
struct Operands {
    ty: Scalar,
    bits: [u64; 5],
    scalars: [String; 5],
    pairs: [String; 2],
    nest: String,
}

type Build = fn(&mut Batch, &Operands, &mut Random) -> Vec<u64>;

fn operands(batch: &mut Batch, ty: Scalar, random: &mut Random) -> Operands {
    let name = type_name(ty);
    // Floats lack the highest bit of their exponent, so that none is a NaN.
    let allowed = mask(ty) & !(u64::from(ty.is_float()) << (8 * ty.size() - 2));
    let bits =
        [u64::MAX, random.bits(), 0, random.bits(), random.bits()].map(|bits| bits & allowed);
    let scalars = bits.map(|bits| batch.input(ty, bits));
    let [a, b, c, d, e] = &scalars;
    batch.globals += &format!("%Pairs.{name} = TypeArray %{name}x2 %u32_2\n");
    batch.globals += &structure(
        &format!("Nest.{name}"),
        &[&format!("first {name}"), &format!("pairs Pairs.{name}")],
    );
    let mut composite = |parts: String| batch.define(&format!("SpecConstantComposite {parts}"));
    let pairs = [(b, c), (d, e)].map(|(x, y)| composite(format!("%{name}x2 {x} {y}")));
    let both = composite(format!("%Pairs.{name} {} {}", pairs[0], pairs[1]));
    let nest = composite(format!("%Nest.{name} {a} {both}"));
    Operands {
        ty,
        bits,
        scalars,
        pairs,
        nest,
    }
}

/// `build` returns what it expects the device to store.
#[track_caller]
fn check(build: Build) {
    let (mut batch, mut random, mut expected) = (Batch::default(), Random(5), Vec::new());
    for ty in [Bool, I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64] {
        let operands = operands(&mut batch, ty, &mut random);
        expected.extend(build(&mut batch, &operands, &mut random));
    }
    let stored = batch.run(&Device::open());
    assert_eq!(
        stored.iter().map(|value| value.baked).collect::<Vec<_>>(),
        expected
    );
    assert_eq!(
        stored
            .iter()
            .map(|value| value.specialized)
            .collect::<Vec<_>>(),
        expected
    );
}

#[test]
fn vector_shuffle() {
    check(
        |batch,
         Operands {
             ty,
             bits,
             pairs: [left, right],
             ..
         },
         random| {
            let mut expected = Vec::new();
            for len in [2, 3, 4, 4] {
                let picks: Vec<_> = (0..len).map(|_| random.below(4)).collect();
                let literals: String = picks.iter().map(|pick| format!(" {pick}")).collect();
                let name = type_name(*ty);
                let value = batch.define(&format!(
                    "SpecConstantOp %{name}x{len} VectorShuffle {left} {right}{literals}"
                ));
                for (component, pick) in picks.into_iter().enumerate() {
                    batch.store(*ty, &value, &component.to_string());
                    expected.push(bits[1 + pick]);
                }
            }
            expected
        },
    );
}

#[test]
fn composite_extract() {
    check(|batch, Operands { ty, bits, nest, .. }, _| {
        let name = type_name(*ty);
        for path in PATHS {
            let value = batch.define(&format!(
                "SpecConstantOp %{name} CompositeExtract {nest} {path}"
            ));
            batch.store(*ty, &value, "");
        }
        let pair = batch.define(&format!(
            "SpecConstantOp %{name}x2 CompositeExtract {nest} 1 1"
        ));
        batch.store(*ty, &pair, "1");
        let zero = batch.define(&format!(
            "SpecConstantOp %{name} CompositeExtract %{name}x2_null 1"
        ));
        batch.store(*ty, &zero, "");
        [&bits[..], &[bits[4], 0]].concat()
    });
}

#[test]
fn composite_insert() {
    check(
        |batch,
         Operands {
             ty,
             bits,
             scalars,
             nest,
             ..
         },
         _| {
            let (name, mut expected) = (type_name(*ty), Vec::new());
            for (replaced, path) in PATHS.into_iter().enumerate() {
                let source = (replaced + 2) % PATHS.len();
                let object = &scalars[source];
                let value = batch.define(&format!(
                    "SpecConstantOp %Nest.{name} CompositeInsert {object} {nest} {path}"
                ));
                PATHS.iter().for_each(|path| batch.store(*ty, &value, path));
                let mut changed = *bits;
                changed[replaced] = bits[source];
                expected.extend(changed);
            }
            expected
        },
    );
}
