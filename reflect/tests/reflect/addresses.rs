//! Device addresses, and what they point to.

use spirv_inlay_reflect::{Interface, Scalar, Type, TypeIndex};

use crate::support::text::{self, block, compute, variable};
use crate::support::{Shader, structure};

const ADDRESSES: &str = "Version 1 5; Capability PhysicalStorageBufferAddresses
    MemoryModel PhysicalStorageBuffer64 GLSL450\n";

/// With a push block `Push` of these members.
fn shader(types: &str, members: &[&str], body: &str) -> String {
    let push = block("Push", members) + &variable("push", "PushConstant", "Push", "");
    compute(&format!("{ADDRESSES}{types}\n{push}"), body)
}

fn name(interface: &Interface, ty: TypeIndex) -> &str {
    match &interface[ty] {
        Type::Struct(found) => found.name.as_deref().unwrap(),
        Type::Scalar(scalar) => scalar.name(),
        other => panic!("{other:?}"),
    }
}

fn address<'i>(
    interface: &'i Interface,
    holder: &str,
    member: usize,
) -> (Option<&'i str>, Option<u32>) {
    match interface[structure(interface, holder).members[member].ty] {
        Type::Address { target, stride } => (target.map(|ty| name(interface, ty)), stride),
        ref other => panic!("{other:?}"),
    }
}

fn pointees(interface: &Interface) -> Vec<(&str, Option<u32>)> {
    let pointees = interface.pointees.iter();
    let mut all: Vec<_> = pointees
        .map(|found| (name(interface, found.ty), found.stride))
        .collect();
    all.sort_unstable();
    all
}

pub fn cyclic() -> Shader {
    let types = "TypeForwardPointer %ToNode PhysicalStorageBuffer\n".to_owned()
        + &block("Edge", &["to ToNode Offset=0"])
        + "%ToEdge = TypePointer PhysicalStorageBuffer %Edge\n"
        + &block(
            "Node",
            &[
                "next ToNode Offset=0",
                "edge ToEdge Offset=8",
                "mass f32 Offset=16",
            ],
        )
        + "%ToNode = TypePointer PhysicalStorageBuffer %Node";
    Shader::valid(&shader(&types, &["root ToNode Offset=0"], ""))
}

#[test]
fn addresses_may_form_cycles() {
    let interface = cyclic().interface();
    assert_eq!(address(&interface, "Push", 0), (Some("Node"), None));
    assert_eq!(address(&interface, "Node", 0), (Some("Node"), None));
    assert_eq!(address(&interface, "Node", 1), (Some("Edge"), None));
    assert_eq!(address(&interface, "Edge", 0), (Some("Node"), None));
    assert_eq!(pointees(&interface), [("Edge", None), ("Node", None)]);
}

#[test]
fn a_target_comes_once_for_each_stride() {
    let types = text::structure("Item", &["x f32x3 Offset=0"])
        + "%Tight = TypePointer PhysicalStorageBuffer %Item; Decorate %Tight ArrayStride 12
           %Same = TypePointer PhysicalStorageBuffer %Item; Decorate %Same ArrayStride 12
           %Wide = TypePointer PhysicalStorageBuffer %Item; Decorate %Wide ArrayStride 16";
    let members = [
        "a Tight Offset=0",
        "b Same Offset=8",
        "c Wide Offset=16",
        "d PhysicalStorageBuffer*f32 Offset=24",
    ];
    let interface = Shader::valid(&shader(&types, &members, "")).interface();
    assert_eq!(address(&interface, "Push", 0), (Some("Item"), Some(12)));
    assert_eq!(address(&interface, "Push", 2), (Some("Item"), Some(16)));
    assert_eq!(
        address(&interface, "Push", 3),
        (Some(Scalar::F32.name()), None)
    );
    assert_eq!(
        pointees(&interface),
        [("Item", Some(12)), ("Item", Some(16)), ("float", None)]
    );
}

pub fn cast() -> Shader {
    let types = block("Reference", &["x f32 Offset=0"])
        + &text::structure("Converted", &["x f32 Offset=0"])
        + &text::structure("Reinterpreted", &["x f32 Offset=0"])
        + &text::structure("Unused", &["x f32 Offset=0"])
        + "%ToUnused = TypePointer PhysicalStorageBuffer %Unused
           Decorate %PhysicalStorageBuffer*Converted ArrayStride 32";
    let body = "%a = ConvertUToPtr %PhysicalStorageBuffer*Reference %u64_256
        %b = ConvertUToPtr %PhysicalStorageBuffer*Converted %u64_256
        %c = Bitcast %PhysicalStorageBuffer*Reinterpreted %b";
    Shader::valid(&shader(&types, &["raw u64 Offset=0"], body))
}

#[test]
fn targets_that_only_a_cast_reaches() {
    let expected = [
        ("Converted", Some(32)),
        ("Reference", None),
        ("Reinterpreted", None),
    ];
    assert_eq!(pointees(&cast().interface()), expected);
}

#[test]
fn an_address_without_a_usable_target_is_still_eight_bytes() {
    let types = text::structure("Part", &["x f64 Offset=0"])
        + &text::structure("Loose", &["part Part Offset=0", "x f32"])
        + "%Untyped = TypeUntypedPointerKHR PhysicalStorageBuffer";
    let members = [
        "a Untyped Offset=0",
        "b PhysicalStorageBuffer*Loose Offset=8",
    ];
    let interface = Shader::unchecked(&shader(&types, &members, "")).interface();
    assert_eq!(address(&interface, "Push", 0), (None, None));
    assert_eq!(address(&interface, "Push", 1), (None, None));
    assert_eq!((interface.types.len(), interface.pointees.len()), (3, 0));
}

#[test]
fn a_block_behind_an_address_must_have_a_layout() {
    let members = ["a PhysicalStorageBuffer*Far Offset=0"];
    let error = Shader::unchecked(&shader(&block("Far", &["x f32"]), &members, "")).error();
    assert!(
        error
            .to_string()
            .starts_with("member `x` of block `Far` has no Offset")
    );
}

#[test]
fn a_target_can_need_scalar_layout() {
    let far = block("Far", &["x f32x3 Offset=8"]);
    let members = ["a PhysicalStorageBuffer*Far Offset=0"];
    assert!(
        Shader::valid(&shader(&far, &members, ""))
            .interface()
            .needs_scalar_layout
    );
}
