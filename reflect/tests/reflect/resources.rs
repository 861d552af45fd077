//! Descriptors, push constants and shader records, as they are declared.

use spirv_inlay_reflect::DescriptorKind::*;
use spirv_inlay_reflect::*;

use crate::support::Shader;
use crate::support::text::{binding, block, compute, fragment, stage, structure, variable};

const CAPABILITIES: &str = "Capability InputAttachment; Capability SampledBuffer
    Capability ImageBuffer; Capability Image1D; Capability SampledCubeArray
    Capability StorageImageExtendedFormats; Capability RuntimeDescriptorArray
    Extension \"SPV_EXT_descriptor_indexing\"
    Capability RayQueryKHR; Extension \"SPV_KHR_ray_query\"\n";

/// The resource of a variable whose type is the `%T` that `types` declares.
fn resource(class: &str, types: &str, decorations: &str) -> Resource {
    let variable = variable(
        "it",
        class,
        "T",
        &format!("DescriptorSet=2 Binding=5 {decorations}"),
    );
    let text = fragment("", &format!("{CAPABILITIES}{types}\n{variable}"), "");
    let [resource] = Shader::valid(&text)
        .interface()
        .resources
        .try_into()
        .unwrap();
    assert_eq!(
        (resource.set, resource.binding, resource.has_binding),
        (2, 5, true)
    );
    assert_eq!(resource.name.as_deref(), Some("it"));
    resource
}

fn opaque(types: &str) -> Resource {
    resource("UniformConstant", types, "")
}

#[test]
fn buffers() {
    let data = structure("T", &["x f32 Offset=0"]);
    for (class, decoration, kind, declared) in [
        ("Uniform", "Block", UniformBuffer, Access::Read),
        ("Uniform", "BufferBlock", StorageBuffer, Access::ReadWrite),
        ("StorageBuffer", "Block", StorageBuffer, Access::ReadWrite),
    ] {
        let found = resource(class, &format!("{data}Decorate %T {decoration}"), "");
        assert_eq!(
            (found.kind, found.declared, found.count),
            (kind, declared, ResourceCount::One)
        );
        assert!(found.block.is_some() && found.image.is_none());
    }
}

#[test]
fn every_opaque_kind() {
    let combined =
        |dimension| format!("%I = TypeImage %f32 {dimension} 0 0 0 1 0; %T = TypeSampledImage %I");
    for (types, kind) in [
        ("%T = TypeSampler", Sampler),
        (&combined("Dim2D"), CombinedImageSampler),
        (&combined("DimBuffer"), UniformTexelBuffer),
        ("%T = TypeImage %f32 Dim2D 0 0 0 1 0", SampledImage),
        ("%T = TypeImage %f32 Dim2D 0 0 0 2 Rgba8", StorageImage),
        (
            "%T = TypeImage %f32 DimBuffer 0 0 0 1 0",
            UniformTexelBuffer,
        ),
        (
            "%T = TypeImage %f32 DimBuffer 0 0 0 2 R32f",
            StorageTexelBuffer,
        ),
        ("%T = TypeAccelerationStructureKHR", AccelerationStructure),
    ] {
        let found = opaque(types);
        assert_eq!((found.kind, found.block), (kind, None), "{types}");
        assert_eq!(
            found.declared.writes(),
            matches!(kind, StorageImage | StorageTexelBuffer)
        );
    }
    let subpass = "%T = TypeImage %f32 DimSubpassData 0 0 0 2 0";
    let found = resource("UniformConstant", subpass, "InputAttachmentIndex=3");
    assert_eq!(
        (found.kind, found.input_attachment_index),
        (InputAttachment, Some(3))
    );
}

#[test]
fn images() {
    use {ImageDimension::*, ImageFormat::*, Scalar::*};
    for (operands, expected) in [
        ("%f32 Dim1D 0 0 0 2 Rgba16f", (D1, [false; 3], F32, Rgba16f)),
        (
            "%u32 Dim2D 0 1 0 2 R32ui",
            (D2, [false, true, false], U32, R32ui),
        ),
        ("%i32 Dim3D 0 0 0 2 Rg8i", (D3, [false; 3], I32, Rg8i)),
        (
            "%f32 DimCube 1 1 0 1 0",
            (Cube, [true, true, false], F32, Unknown),
        ),
        // A depth of 2 means that the compiler does not say.
        (
            "%f32 Dim2D 2 0 1 1 0",
            (D2, [false, false, true], F32, Unknown),
        ),
    ] {
        let image = opaque(&format!("%T = TypeImage {operands}")).image.unwrap();
        let flags = [image.depth, image.arrayed, image.multisampled];
        assert_eq!(
            (image.dimension, flags, image.sampled_type, image.format),
            expected
        );
    }
}

#[test]
fn what_is_newer_than_the_crate_keeps_its_binding() {
    let globals = "%Odd = TypeImage %f32 9999 0 0 0 2 9999; %Novel = 60000 %f32\n".to_owned()
        + &binding("odd", "UniformConstant", "Odd", 0)
        + &binding("novel", "UniformConstant", "Novel", 1)
        + &binding("elsewhere", "9999", "f32", 2);
    let resources = Shader::unchecked(&compute(&globals, ""))
        .interface()
        .resources;
    let kinds: Vec<_> = resources.iter().map(|found| found.kind).collect();
    assert_eq!(kinds, [StorageImage, Other, Other]);
    let image = resources[0].image.unwrap();
    assert_eq!(
        (image.dimension, image.format),
        (ImageDimension::Other, ImageFormat::Unknown)
    );
}

#[test]
fn counts() {
    for (array, length) in [
        ("TypeArray %S %u32_1", Length::Fixed(1)),
        ("TypeArray %S %u64_6", Length::Fixed(6)),
        ("TypeRuntimeArray %S", Length::Runtime),
    ] {
        let found = opaque(&format!("%S = TypeSampler; %T = {array}"));
        assert_eq!(
            (found.kind, found.count),
            (Sampler, ResourceCount::Array(length))
        );
    }
    let blocks = block("Data", &["x f32 Offset=0"]) + "%T = TypeArray %Data %u32_3";
    let found = resource("Uniform", &blocks, "");
    assert_eq!(found.count, ResourceCount::Array(Length::Fixed(3)));
    assert!(found.block.is_some());
}

#[test]
fn arrays_of_arrays_multiply() {
    let nested = |outer: u32, inner: u32| {
        let types = format!(
            "%S = TypeSampler; %Row = TypeArray %S %u32_{inner}; %T = TypeArray %Row %u32_{outer}\n"
        );
        Shader::unchecked(&compute(
            &(types + &binding("it", "UniformConstant", "T", 0)),
            "",
        ))
    };
    assert_eq!(
        nested(3, 4).interface().resources[0].count,
        ResourceCount::Array(Length::Fixed(12))
    );
    assert_eq!(
        nested(65536, 65536).error().kind().to_string(),
        "the length of `it` is 4294967296, which does not fit in 32 bits"
    );
}

#[test]
fn declared_access_is_on_the_variable_or_on_all_members() {
    for (first, second, on_variable, declared) in [
        (" NonWritable", " NonWritable", "", Access::Read),
        (" NonWritable", "", "", Access::ReadWrite),
        (" NonReadable", " NonReadable", "", Access::Write),
        ("", "", "NonWritable", Access::Read),
        ("", "", "NonWritable NonReadable", Access::None),
    ] {
        let members = [
            format!("a f32 Offset=0{first}"),
            format!("b f32 Offset=4{second}"),
        ];
        let types = block("T", &[&members[0], &members[1]]);
        assert_eq!(
            resource("StorageBuffer", &types, on_variable).declared,
            declared
        );
    }
}

#[test]
fn resources_are_sorted_and_may_share_or_lack_a_binding() {
    let sampler = |name, place| variable(name, "UniformConstant", "S", place);
    let globals = "%S = TypeSampler\n".to_owned()
        + &sampler("last", "DescriptorSet=1 Binding=0")
        + &sampler("shared", "DescriptorSet=0 Binding=7")
        + &sampler("alias", "DescriptorSet=0 Binding=7");
    Shader::valid(&compute(&globals, ""));
    // Vulkan requires a binding, and a current spirv-val checks that even for unused variables.
    let shader = Shader::unchecked(&compute(&(globals + &sampler("unplaced", "")), ""));
    let resources = shader.interface().resources;
    let found: Vec<_> = resources
        .iter()
        .map(|r| (r.name.as_deref().unwrap(), r.has_binding))
        .collect();
    assert_eq!(
        found,
        [
            ("unplaced", false),
            ("shared", true),
            ("alias", true),
            ("last", true)
        ]
    );
}

pub fn untyped() -> Shader {
    let globals = block("Data", &["x f32 Offset=0", "y f32 Offset=12"])
        + "%Pointer = TypeUntypedPointerKHR StorageBuffer
           %typed = UntypedVariableKHR %Pointer StorageBuffer %Data; Decorate %typed Binding 0
           %bare = UntypedVariableKHR %Pointer StorageBuffer; Decorate %bare Binding 1
           %Heap = TypeUntypedPointerKHR UniformConstant
           %heap = UntypedVariableKHR %Heap UniformConstant; Decorate %heap BuiltIn ResourceHeapEXT";
    let body = "%y = UntypedAccessChainKHR %Pointer %Data %typed %u32_1
        %value = Load %f32 %bare; Store %y %value";
    Shader::unchecked(&compute(&globals, body))
}

#[test]
fn untyped_variables_are_reflected_by_their_data_type() {
    let interface = untyped().interface();
    let found: Vec<_> = interface
        .resources
        .iter()
        .map(|r| (r.kind, r.block.is_some()))
        .collect();
    assert_eq!(found, [(StorageBuffer, true), (StorageBuffer, false)]);
    assert_eq!(
        crate::support::structure(&interface, "Data").members[1].offset,
        12
    );
    let uses = interface.entry_points[0].resources.iter();
    assert_eq!(
        uses.map(|used| used.access).collect::<Vec<_>>(),
        [Access::Write, Access::Read]
    );
}

#[test]
fn an_entry_point_gets_the_push_block_and_shader_record_that_it_uses() {
    let globals = "Version 1 5; Capability RayTracingKHR; Extension \"SPV_KHR_ray_tracing\"\n"
        .to_owned()
        + &block("Data", &["x f32 Offset=16"])
        + &variable("other", "PushConstant", "Data", "")
        + &variable("push", "PushConstant", "Data", "")
        + &variable("record", "ShaderRecordBufferKHR", "Data", "");
    let body = "%a = Load %Data %push; %b = Load %Data %record";
    let interface = Shader::valid(&stage("MissKHR", "%push %record", &globals, body)).interface();
    let entry = &interface.entry_points[0];
    assert_eq!(
        interface.push_blocks[entry.push_block.unwrap()]
            .name
            .as_deref(),
        Some("push")
    );
    assert_eq!(
        interface.shader_records[entry.shader_record.unwrap()]
            .name
            .as_deref(),
        Some("record")
    );
    assert_eq!(interface.resources, []);

    let idle = Shader::valid(&stage("MissKHR", "", &globals, "")).interface();
    assert_eq!(
        (
            idle.entry_points[0].push_block,
            idle.entry_points[0].shader_record
        ),
        (None, None)
    );
    let both = Shader::unchecked(&stage("MissKHR", "%other %push", &globals, body)).interface();
    assert_eq!(both.entry_points[0].push_block, Some(1));
}
