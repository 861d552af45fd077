//! Offsets and strides come from the decorations, whatever rule they follow.

use spirv_inlay_reflect::*;

use crate::support::text::{self, array, binding, block, buffer, compute, variable};
use crate::support::{Shader, structure};

fn member_types(interface: &Interface, name: &str) -> Vec<Type> {
    let members = structure(interface, name).members.iter();
    members.map(|member| interface[member.ty].clone()).collect()
}

#[test]
fn every_scalar() {
    use Scalar::*;
    let floats = "%bf16 = TypeFloat 16 BFloat16KHR
        %e4m3 = TypeFloat 8 Float8E4M3EXT; %e5m2 = TypeFloat 8 Float8E5M2EXT";
    #[rustfmt::skip]
    let scalars = [
        ("i8", I8, 1), ("u8", U8, 1), ("i16", I16, 2), ("u16", U16, 2), ("i32", I32, 4),
        ("u32", U32, 4), ("i64", I64, 8), ("u64", U64, 8), ("f16", F16, 2), ("f32", F32, 4),
        ("f64", F64, 8), ("bf16", BFloat16, 2), ("e4m3", Float8E4M3, 1), ("e5m2", Float8E5M2, 1),
    ];
    for (name, scalar, size) in scalars {
        let types = format!("{floats}; %Triple = TypeVector %{name} 3");
        let members = [&format!("one {name} Offset=0"), "three Triple Offset=32"];
        let interface = Shader::unchecked(&buffer(&types, &members)).interface();
        let expected = [Type::Scalar(scalar), Type::Vector { scalar, len: 3 }];
        assert_eq!(member_types(&interface, "Data"), expected);
        assert_eq!(scalar.size(), size);
    }
}

#[test]
fn members_keep_their_order_and_their_offsets() {
    let members = [
        "late f32 Offset=64",
        "early f32x3 Offset=16",
        " f32 Offset=28",
    ];
    let interface = Shader::valid(&buffer("", &members)).interface();
    let data = structure(&interface, "Data");
    let found: Vec<_> = data
        .members
        .iter()
        .map(|m| (m.name.as_deref(), m.offset))
        .collect();
    assert_eq!(found, [(Some("late"), 64), (Some("early"), 16), (None, 28)]);
    assert!(data.is_block);
}

pub fn matrices() -> Shader {
    let types = array("Pair", "f32x3x2", "u32_2", 64) + &array("Grid", "Pair", "", 128);
    let members = [
        "columns f32x3x2 Offset=0 MatrixStride=16 ColMajor",
        "rows f32x3x2 Offset=32 MatrixStride=8 RowMajor",
        "pair Pair Offset=64 MatrixStride=32 ColMajor",
        "grid Grid Offset=192 MatrixStride=16 RowMajor",
    ];
    Shader::valid(&buffer(&types, &members))
}

#[test]
fn a_matrix_takes_stride_and_order_from_its_member_through_any_arrays() {
    let interface = matrices().interface();
    let peel = |mut ty: Type| {
        let mut arrays = Vec::new();
        while let Type::Array {
            element,
            length,
            stride,
        } = ty
        {
            arrays.push((length, stride));
            ty = interface[element].clone();
        }
        (arrays, ty)
    };
    let matrix = |stride, row_major| Type::Matrix {
        scalar: Scalar::F32,
        columns: 2,
        rows: 3,
        stride,
        row_major,
    };
    let pair = (Length::Fixed(2), 64);
    assert_eq!(
        member_types(&interface, "Data")
            .into_iter()
            .map(peel)
            .collect::<Vec<_>>(),
        [
            (vec![], matrix(16, false)),
            (vec![], matrix(8, true)),
            (vec![pair], matrix(32, false)),
            (vec![(Length::Runtime, 128), pair], matrix(16, true)),
        ]
    );
}

#[test]
fn a_struct_is_listed_once_and_only_if_memory_holds_it() {
    let types = text::structure("Inner", &["x f32 Offset=4"])
        + &text::structure("Empty", &[])
        + &text::structure("Local", &["x bool"])
        + &variable("local", "Private", "Local", "");
    let members = ["a Inner Offset=0", "b Inner Offset=8", "c Empty Offset=16"];
    let interface = Shader::valid(&buffer(&types, &members)).interface();
    let members = &structure(&interface, "Data").members;
    assert_eq!(members[0].ty, members[1].ty);
    assert!(!structure(&interface, "Inner").is_block);
    assert_eq!(structure(&interface, "Empty").members, []);
    assert_eq!(interface.types.len(), 4);
}

#[test]
fn what_has_no_layout_is_named_with_its_block() {
    let types = text::structure("Light", &["power f32 Offset=0", "color f32x3"])
        + &array("Lights", "Light", "u32_2", 32)
        + &array("Flat", "f32", "u32_2", 0)
        + &array("None", "f32", "u32_0", 4)
        + &array("Negative", "f32", "i32_-1", 4)
        + "%Loose = TypeArray %f32 %u32_2";
    let unknown = |what| format!("has no {what} decoration, so its bytes are unknown");
    let bad_length = "is an array whose length is below 1 or past 32 bits";
    for (member, path, problem) in [
        ("a f32", "a", unknown("Offset")),
        (" f32", "0", unknown("Offset")),
        ("lights Lights Offset=0", "lights.color", unknown("Offset")),
        ("a Loose Offset=0", "a", unknown("ArrayStride")),
        ("a f32x2x2 Offset=0", "a", unknown("MatrixStride")),
        ("a Flat Offset=0", "a", "has an ArrayStride of 0".into()),
        (
            "a f32x2x2 Offset=0 MatrixStride=0",
            "a",
            "has a MatrixStride of 0".into(),
        ),
        (
            "a bool Offset=0",
            "a",
            "is a boolean, which SPIR-V gives no size in memory".into(),
        ),
        ("a None Offset=0", "a", bad_length.into()),
        ("a Negative Offset=0", "a", bad_length.into()),
    ] {
        let error = Shader::unchecked(&buffer(&types, &[member])).error();
        assert_eq!(
            error.kind().to_string(),
            format!("member `{path}` of block `Data` {problem}")
        );
        assert!(error.word_offset().is_some());
    }
}

#[test]
fn a_nameless_block_is_called_by_its_variable() {
    let text = buffer("", &["a f32"]).replace("Name %Data \"Data\"", "");
    let error = Shader::unchecked(&text).error();
    assert!(
        error
            .to_string()
            .starts_with("member `a` of block `data` has no Offset")
    );
}

#[test]
fn which_layout_feature_a_block_needs() {
    const NONE: (bool, bool) = (false, false);
    const STANDARD: (bool, bool) = (false, true);
    const SCALAR: (bool, bool) = (true, false);
    let types = array("Tight", "f32", "u32_4", 4)
        + &array("Wide", "f32", "u32_4", 16)
        + &array("Points", "f32x3", "u32_4", 12)
        + &text::structure("Point", &["v f32x3 Offset=0"])
        + &text::structure("One", &["x f32 Offset=0"]);
    // As a uniform block. A storage buffer needs only the scalar feature.
    for (members, needs) in [
        (&["a f32x3 Offset=0", "b f32 Offset=12"][..], NONE),
        (&["a f32 Offset=0", "b f32x3 Offset=4"], NONE),
        (&["a Wide Offset=0", "b f32 Offset=64"], NONE),
        (&["a f32x3x3 Offset=0 MatrixStride=16 ColMajor"], NONE),
        (&["a Tight Offset=0"], STANDARD),
        (&["a f32x2x2 Offset=0 MatrixStride=8 ColMajor"], STANDARD),
        (&["a f32x4x2 Offset=0 MatrixStride=8 RowMajor"], STANDARD),
        (&["a One Offset=0", "b f32 Offset=4"], STANDARD),
        (&["a Wide Offset=0", "b f32 Offset=52"], STANDARD),
        (&["a f32x3 Offset=8"], SCALAR),
        (&["a f64x3 Offset=8"], SCALAR),
        (&["a Points Offset=0"], SCALAR),
        (&["a Point Offset=0", "b f32 Offset=12"], SCALAR),
        (&["a f32x3x3 Offset=0 MatrixStride=12 ColMajor"], SCALAR),
    ] {
        for (class, needs) in [("Uniform", needs), ("StorageBuffer", (needs.0, false))] {
            let globals =
                types.clone() + &block("Data", members) + &binding("data", class, "Data", 0);
            let found = Shader::valid(&compute(&globals, "")).interface();
            let found = (
                found.needs_scalar_layout,
                found.needs_uniform_standard_layout,
            );
            assert_eq!(found, needs, "{class} {members:?}");
        }
    }
}
