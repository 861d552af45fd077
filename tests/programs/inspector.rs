//! A tool that reads SPIR-V with `spirv-inlay-reflect`.

use spirv_inlay_reflect::binary::{Module, spirv};
use spirv_inlay_reflect::{
    Access, DescriptorKind, Error, ErrorKind, Length, Producer, ResourceCount, Scalar, SizeRole,
};
use spirv_inlay_reflect::{
    SourceLanguage, Stage, Type, bake, evaluate, limits, reflect, strip, words_from_bytes,
};

mod count {
    spirv_inlay::shader! { path: "shaders/histogram.comp" }
}

#[test]
fn read_the_interface() -> Result<(), Error> {
    let interface = reflect(&words_from_bytes(bytemuck::cast_slice(count::WORDS))?)?;
    assert_eq!(
        (interface.version, interface.producer, interface.language),
        ((1, 0), Producer::Glslang, SourceLanguage::Glsl)
    );
    assert_eq!(
        (
            interface.push_blocks.len(),
            interface.shader_records.len(),
            interface.pointees.len()
        ),
        (0, 0, 0)
    );
    assert_eq!(
        (
            interface.capabilities[0].name().as_deref(),
            interface.extensions.len()
        ),
        (Some("Shader"), 0)
    );

    let resource = &interface.resources[0];
    assert_eq!(
        (
            resource.set,
            resource.binding,
            resource.kind,
            resource.count
        ),
        (0, 0, DescriptorKind::StorageBuffer, ResourceCount::One)
    );
    let Type::Struct(block) = &interface[resource.block.unwrap()] else {
        panic!("a block is a struct")
    };
    assert_eq!(
        (block.name.as_deref(), block.members[1].offset),
        (Some("Histogram"), 4)
    );
    assert_eq!(interface[block.members[0].ty], Type::Scalar(Scalar::U32));

    let entry = &interface.entry_points[0];
    assert_eq!(
        (&*entry.name, entry.stage, entry.resources[0].access),
        ("main", Stage::Compute, Access::ReadWrite)
    );
    assert!(matches!(
        entry.workgroup_size,
        Some([Length::Specialized { default: 1, .. }, Length::Fixed(1), _])
    ));

    let bins = &interface.spec_constants[1];
    assert_eq!(
        (bins.id, bins.name.as_deref(), bins.scalar, bins.default),
        (1, Some("BINS"), Scalar::U32, 256)
    );
    let mut values = vec![Ok(0); interface.nodes.len()];
    evaluate(&interface.nodes, &[None, Some(8)], &mut values);
    let length = interface
        .sizes
        .iter()
        .find(|size| matches!(size.role, SizeRole::ArrayLength { .. }))
        .unwrap();
    assert_eq!(values[length.node as usize], Ok(9));
    Ok(())
}

#[test]
fn walk_and_rewrite_the_words() -> Result<(), Error> {
    let module = Module::parse(count::WORDS)?;
    assert!(module.header().bound < limits::MAX_ID_BOUND);
    let block = module
        .instructions()
        .find(|instruction| instruction.op() == Some(spirv::Op::TypeStruct))
        .unwrap();
    let id = block.result_id().unwrap();
    assert_eq!(
        (module.definition(id), module.name(id).as_deref()),
        (Some(block), Some("Histogram"))
    );
    assert!(
        module
            .member_decorations(id, 1)
            .any(|mark| mark.kind() == Some(spirv::Decoration::Offset) && mark.operands() == [4])
    );

    assert_eq!(reflect(&bake(count::WORDS, &[(1, 8)])?)?.spec_constants, []);
    assert!(strip(count::WORDS)?.len() < count::WORDS.len());
    let error = reflect(&[0; 5]).unwrap_err();
    assert_eq!(
        (error.kind(), error.word_offset()),
        (&ErrorKind::NotSpirv, Some(0))
    );
    Ok(())
}
