//! Specialization constants, and the sizes that follow from them.

use spirv_inlay_reflect::*;

use crate::support::text::{array, binding, buffer, compute, constant, stage, variable};
use crate::support::{Shader, structure};

/// `set` has the values of the first constants.
pub fn length(interface: &Interface, length: Length, set: &[u64]) -> u64 {
    let set: Vec<_> = set.iter().copied().map(Some).collect();
    let mut values = vec![Ok(0); interface.nodes.len()];
    evaluate(&interface.nodes, &set, &mut values);
    match length {
        Length::Fixed(length) => length.into(),
        Length::Specialized { node, .. } => values[node as usize].unwrap(),
        Length::Runtime => panic!("it has no length"),
    }
}

#[test]
fn constants_of_every_type_with_their_defaults() {
    use Scalar::*;
    let constants = [
        ("bool", "true", Bool, 1),
        ("bool", "false", Bool, 0),
        ("i8", "-1", I8, 0xFF),
        ("u8", "200", U8, 200),
        ("i16", "-2", I16, 0xFFFE),
        ("u16", "65535", U16, 0xFFFF),
        ("i32", "-3", I32, 0xFFFF_FFFD),
        ("u32", "7", U32, 7),
        ("i64", "-4", I64, -4i64 as u64),
        ("u64", "0x100000002", U64, 0x1_0000_0002),
        ("f16", "0x3C00", F16, 0x3C00),
        ("f32", "0.5", F32, 0.5f32.to_bits().into()),
        ("f64", "0.1", F64, 0.1f64.to_bits()),
    ];
    let mut text = "%without.id = SpecConstant %u32 1\n".to_owned();
    for (id, (ty, default, ..)) in constants.iter().enumerate().rev() {
        text += &constant(&format!("c{id}"), 10 * id as u32, ty, default);
    }
    let interface = Shader::valid(&compute(&text, "")).interface();
    assert_eq!(interface.spec_constants.len(), constants.len());
    for (id, (found, (.., scalar, default))) in
        (0..).zip(interface.spec_constants.iter().zip(constants))
    {
        assert_eq!(
            (found.id, found.scalar, found.default),
            (10 * id, scalar, default)
        );
        assert_eq!(found.name, Some(format!("c{id}")));
    }
    assert_eq!((interface.nodes, interface.sizes), (vec![], vec![]));
}

/// As glslang writes `local_size_x_id = 0` beside `constant_id = 0`.
pub fn shared_id() -> Shader {
    let globals = "%x = SpecConstant %u32 1; Decorate %x SpecId 0\n".to_owned()
        + &constant("GROUP", 0, "u32", "64")
        + "%size = SpecConstantComposite %u32x3 %x %u32_2 %u32_1; Decorate %size BuiltIn WorkgroupSize";
    Shader::valid(&compute(&globals, ""))
}

#[test]
fn constants_that_share_an_id_are_one_but_keep_their_defaults() {
    let interface = shared_id().interface();
    let [found] = &interface.spec_constants[..] else {
        panic!("there should be one")
    };
    assert_eq!((found.name.as_deref(), found.default), (Some("GROUP"), 64));
    assert_eq!(
        (found.defaults_differ, found.workgroup_axis),
        (true, Some(0))
    );
    let size = interface.entry_points[0].workgroup_size.unwrap();
    assert_eq!(size.map(|axis| length(&interface, axis, &[])), [1, 2, 1]);
    assert_eq!(size.map(|axis| length(&interface, axis, &[8])), [8, 2, 1]);
}

#[test]
fn constants_of_different_sizes_cannot_share_an_id() {
    let globals = constant("a", 3, "u32", "1") + &constant("b", 3, "u64", "1");
    let error = Shader::unchecked(&compute(&globals, "")).error();
    assert_eq!(
        error.kind(),
        &ErrorKind::ConflictingSpecId {
            id: 3,
            sizes: [4, 8]
        }
    );
}

#[test]
fn a_workgroup_size_by_ids() {
    let globals = constant("Y", 5, "u32", "4")
        + "Version 1 6; %twice = SpecConstantOp %u32 IMul %Y %u32_2; %three = Constant %u32 3
           ExecutionModeId %main LocalSizeId %twice %Y %three";
    let interface = Shader::valid(&stage("GLCompute", "", &globals, "")).interface();
    let size = interface.entry_points[0].workgroup_size.unwrap();
    assert!(matches!(
        size,
        [Length::Specialized { default: 8, .. }, _, Length::Fixed(3)]
    ));
    assert_eq!(size.map(|axis| length(&interface, axis, &[5])), [10, 5, 3]);
    assert_eq!(interface.spec_constants[0].workgroup_axis, Some(1));
    let roles: Vec<_> = interface.sizes.into_iter().map(|size| size.role).collect();
    assert_eq!(
        roles,
        [0, 1].map(|axis| SizeRole::Workgroup {
            entry_point: 0,
            axis
        })
    );
}

#[test]
fn a_plain_workgroup_constant_overrides_the_mode_too() {
    let globals = "%size = ConstantComposite %u32x3 %u32_8 %u32_4 %u32_2; Decorate %size BuiltIn WorkgroupSize";
    let interface = Shader::valid(&compute(globals, "")).interface();
    assert_eq!(
        interface.entry_points[0].workgroup_size,
        Some([8, 4, 2].map(Length::Fixed))
    );
}

#[test]
fn a_workgroup_that_is_always_empty_is_refused() {
    let text = stage("GLCompute", "", "ExecutionMode %main LocalSize 1 0 1", "");
    assert_eq!(
        Shader::unchecked(&text).error().kind().to_string(),
        "the workgroup size of `main` along y is 0, but must be at least 1"
    );
}

#[test]
fn lengths_in_blocks_and_descriptor_counts_follow_the_constants() {
    let globals = constant("N", 0, "u32", "4")
        + "%more = SpecConstantOp %u32 IAdd %N %u32_1
           %S = TypeSampler; %Row = TypeArray %S %N; %Grid = TypeArray %Row %more\n"
        + &array("Tail", "f32", "more", 4)
        + &binding("grid", "UniformConstant", "Grid", 1);
    let interface = Shader::unchecked(&buffer(&globals, &["tail Tail Offset=0"])).interface();
    let Type::Array { length: tail, .. } = interface[structure(&interface, "Data").members[0].ty]
    else {
        panic!("it is an array")
    };
    let ResourceCount::Array(count) = interface.resources[1].count else {
        panic!("it is an array")
    };
    assert!(matches!(tail, Length::Specialized { default: 5, .. }));
    assert!(matches!(count, Length::Specialized { default: 20, .. }));
    assert_eq!(
        [tail, count].map(|it| length(&interface, it, &[9])),
        [10, 90]
    );
}

#[test]
fn every_specialized_array_is_listed_under_a_name() {
    let globals = constant("N", 0, "i32", "4")
        + &array("Tail", "f32", "N", 4)
        + "%Shared = TypeArray %u32 %N; %Local = TypeArray %i32 %N; %Spare = TypeArray %f32 %N
           Name %local \"local\"\n"
        + &variable("tile", "Workgroup", "Shared", "");
    let text = buffer(&globals, &["tail Tail Offset=0"]);
    let text = text.replace(
        "Return",
        "%local = Variable %Function*Local Function; Return",
    );
    let sizes = Shader::valid(&text).interface().sizes;
    assert!(sizes.iter().all(|size| size.scalar == Scalar::I32));
    assert_eq!(
        sizes.into_iter().map(|size| size.role).collect::<Vec<_>>(),
        ["Data.tail", "tile", "local"].map(|name| SizeRole::ArrayLength {
            name: Some(name.into())
        })
    );
}

#[test]
fn what_no_constant_can_change_is_fixed() {
    let types = "%four = SpecConstant %u32 4; %twelve = SpecConstantOp %u32 IMul %four %u32_3\n"
        .to_owned()
        + &array("T", "f32", "twelve", 4);
    let interface = Shader::valid(&buffer(&types, &["a T Offset=0"])).interface();
    let ty = &interface[structure(&interface, "Data").members[0].ty];
    assert!(matches!(
        ty,
        Type::Array {
            length: Length::Fixed(12),
            ..
        }
    ));
    assert_eq!(interface.sizes, []);
}

#[test]
fn a_length_in_a_block_must_be_known_and_valid_by_default() {
    for (length, message) in [
        (
            "%n = SpecConstantOp %u32 ISub %N %N",
            "defaults give no length of 1 or more",
        ),
        (
            "%n = SpecConstantOp %u32 60000 %N",
            "whose length is unknown",
        ),
        (
            "%S = TypeSampler; %n = ConstantSizeOfEXT %u32 %S",
            "whose length is unknown",
        ),
    ] {
        let types = format!(
            "{}{length}\n{}",
            constant("N", 0, "u32", "4"),
            array("T", "f32", "n", 4)
        );
        let error = Shader::unchecked(&buffer(&types, &["a T Offset=0"])).error();
        assert!(error.to_string().contains(message), "{error}");
    }
}
