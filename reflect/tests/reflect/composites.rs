//! Operations on vectors, structs and arrays, and null and undefined operands.

use spirv_inlay_reflect::{Length, bake, reflect};

use crate::support::Shader;
use crate::support::text::{compute, constant};

/// `a` and `b` are set to 10 and 20, `yes` to true.
const VALUES: &[(u32, u64)] = &[(0, 10), (1, 20), (2, 1)];

fn text(operations: &str) -> String {
    let constants = constant("a", 0, "u32", "1")
        + &constant("b", 1, "u32", "2")
        + &constant("yes", 2, "bool", "false");
    let composites = "Version 1 5
        %Row = TypeArray %u32x2 %u32_2; %Nest = TypeStruct %u32 %Row
        %ab = SpecConstantComposite %u32x2 %a %b; %ba = SpecConstantComposite %u32x2 %b %a
        %plain = ConstantComposite %u32x3 %u32_3 %u32_4 %u32_5
        %row = SpecConstantComposite %Row %ab %ba; %nest = SpecConstantComposite %Nest %u32_7 %row
        %nothing = ConstantNull %Nest; %anything = Undef %Nest";
    compute(&format!("{constants}{composites}\n{operations}"), "")
}

/// The value of the last of these operations. Each may use the one before as `%it`.
#[track_caller]
fn value(operations: &[&str]) -> Vec<u64> {
    let mut lines = String::new();
    for (number, operation) in (1..).zip(operations) {
        let operation = operation.replace("%it", &format!("%it{}", number - 1));
        lines += &format!("%it{number} = SpecConstantOp {operation}\n");
    }
    Shader::valid(&text(&lines))
        .baked(VALUES)
        .constant(&format!("it{}", operations.len()))
}

#[test]
fn composite_extract() {
    assert_eq!(value(&["%u32 CompositeExtract %ab 1"]), [20]);
    assert_eq!(value(&["%u32 CompositeExtract %plain 2"]), [5]);
    assert_eq!(value(&["%u32 CompositeExtract %nest 1 1 0"]), [20]);
    assert_eq!(value(&["%Row CompositeExtract %nest 1"]), [10, 20, 20, 10]);
}

#[test]
fn composite_insert() {
    assert_eq!(value(&["%u32x3 CompositeInsert %a %plain 1"]), [3, 10, 5]);
    assert_eq!(
        value(&["%Nest CompositeInsert %u32_9 %nest 1 0 1"]),
        [7, 10, 9, 20, 10]
    );
    assert_eq!(
        value(&["%Nest CompositeInsert %ab %nest 1 1"]),
        [7, 10, 20, 10, 20]
    );
    assert_eq!(
        value(&[
            "%Nest CompositeInsert %b %nest 0",
            "%u32 CompositeExtract %it 0"
        ]),
        [20]
    );
}

#[test]
fn vector_shuffle() {
    assert_eq!(
        value(&["%u32x4 VectorShuffle %ab %plain 4 1 2 1"]),
        [5, 20, 3, 20]
    );
    assert_eq!(
        value(&["%u32x2 VectorShuffle %plain %ab 3 2", "%u32x2 IAdd %it %ab"]),
        [20, 25]
    );
    assert_eq!(
        value(&["%u32x2 VectorShuffle %ab %ab 0xFFFFFFFF 1"]),
        [0, 20]
    );
}

#[test]
fn one_condition_selects_a_whole_composite() {
    assert_eq!(value(&["%u32x2 Select %yes %ab %ba"]), [10, 20]);
    assert_eq!(
        value(&["%Nest Select %yes %nest %nothing"]),
        [7, 10, 20, 20, 10]
    );
    assert_eq!(value(&["%Nest Select %yes %nothing %nest"]), [0; 5]);
    assert_eq!(
        value(&["%boolx2 ULessThan %ab %ba", "%u32x2 Select %it %ab %ba"]),
        [10, 10]
    );
}

#[test]
fn matrices_are_composites_of_columns() {
    let operations = constant("x", 3, "f32", "0.5")
        + "%matrix = SpecConstantOp %f32x2x3 CompositeInsert %x %f32x2x3_null 2 1
           %column = SpecConstantOp %f32x2 CompositeExtract %matrix 2";
    let baked = Shader::valid(&text(&operations)).baked(&[]);
    assert_eq!(baked.constant("column"), [0, 0.5f32.to_bits().into()]);
}

#[test]
fn null_is_zero_all_through() {
    assert_eq!(value(&["%u32 IAdd %a %u32_null"]), [10]);
    assert_eq!(
        value(&["%u32x2 ISub %u32x2_null %ab"]),
        [-10i32 as u32 as u64, -20i32 as u32 as u64]
    );
    assert_eq!(value(&["%bool LogicalNot %bool_null"]), [1]);
    assert_eq!(
        value(&["%u32 CompositeExtract %nothing 1 1 1", "%u32 Not %it"]),
        [u64::from(u32::MAX)]
    );
    assert_eq!(
        value(&[
            "%Nest CompositeInsert %a %nothing 1 0 1",
            "%u32x2 CompositeExtract %it 1 0"
        ]),
        [0, 10]
    );
}

#[test]
fn what_is_undefined_becomes_zero_and_spoils_nothing_else() {
    assert_eq!(value(&["%u32 IAdd %a %u32_undef"]), [0]);
    assert_eq!(value(&["%u32 Select %yes %a %u32_undef"]), [10]);
    assert_eq!(
        value(&[
            "%u32x2 CompositeInsert %a %u32x2_undef 0",
            "%u32x2 CompositeInsert %b %it 1"
        ]),
        [10, 20]
    );
    assert_eq!(value(&["%Nest CompositeInsert %a %anything 0"]), [10, 0]);
    assert_eq!(
        value(&[
            "%u32x2 CompositeInsert %a %u32x2_null 1",
            "%u32x2 UDiv %ab %it"
        ]),
        [0, 2]
    );
}

#[test]
fn a_replicated_composite_has_its_constituent_everywhere() {
    let operations = "%all = SpecConstantCompositeReplicateEXT %u32x3 %a
        %sum = SpecConstantOp %u32x3 IAdd %all %plain";
    let baked = Shader::unchecked(&text(operations)).baked_unchecked(VALUES);
    assert_eq!(baked.constant("sum"), [13, 14, 15]);
}

pub fn sized() -> Shader {
    Shader::valid(&text(
        "%changed = SpecConstantOp %Nest CompositeInsert %ba %nest 1 0
         %chosen = SpecConstantOp %Nest Select %yes %changed %nest
         %pair = SpecConstantOp %u32x2 CompositeExtract %chosen 1 0
         %mixed = SpecConstantOp %u32x3 VectorShuffle %pair %plain 0 1 4
         %product = SpecConstantOp %u32x3 IMul %mixed %plain
         %length = SpecConstantOp %u32 CompositeExtract %product 0
         %Sampler = TypeSampler; %Samplers = TypeArray %Sampler %length
         %samplers = Variable %UniformConstant*Samplers UniformConstant
         Decorate %samplers DescriptorSet 0; Decorate %samplers Binding 0",
    ))
}

#[test]
fn a_size_may_come_through_composites() {
    use spirv_inlay_reflect::ResourceCount::Array;
    let shader = sized();
    let interface = shader.interface();
    let Array(length) = interface.resources[0].count else {
        panic!("it is an array")
    };
    assert_eq!(crate::sizes::length(&interface, length, &[]), 3);
    assert_eq!(crate::sizes::length(&interface, length, &[10, 20, 1]), 60);
    let baked = reflect(&bake(&shader, VALUES).unwrap()).unwrap();
    assert_eq!(baked.resources[0].count, Array(Length::Fixed(60)));
}
