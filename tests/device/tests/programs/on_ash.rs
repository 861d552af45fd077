//! A renderer on ash.

use ash::vk;
use spirv_inlay::ash_0_38::{
    BufferRange, Error, ErrorKind, Layout, Requirements, ShaderStage, VertexState,
};

use crate::{DOUBLED, DRAW, INPUT, Result, bindless, fs, vs};

/// # Safety
///
/// `physical` is of `instance`, which has Vulkan 1.3.
pub unsafe fn open(instance: &ash::Instance, physical: vk::PhysicalDevice) -> Result<ash::Device> {
    // SAFETY: the caller vouches for both, and the chain is empty.
    unsafe {
        let mut needs =
            Requirements::check(instance, physical, vk::API_VERSION_1_3, &[vs::entry::MAIN])?;
        let features: Vec<&'static str> = needs.features().collect();
        let extensions: Vec<&'static std::ffi::CStr> = needs.extensions().collect();
        println!(
            "{features:?} {extensions:?} {:?}",
            Vec::<&str>::from_iter(needs.unknown_extensions())
        );
        Ok(instance.create_device(physical, &needs.enable(Default::default()), None)?)
    }
}

/// # Safety
///
/// `commands` is being recorded on `device`, and `layout` was made from `DRAW`.
pub unsafe fn push(
    device: &ash::Device,
    commands: vk::CommandBuffer,
    layout: vk::PipelineLayout,
) -> Result {
    // SAFETY: the caller vouches for all three.
    Ok(unsafe {
        Layout::new(DRAW).cmd_push_constants(device, commands, layout, &vs::Push { bone: 1 })
    }?)
}

#[test]
fn describe_a_pipeline() -> Result {
    let stage = ShaderStage::new(DOUBLED.specialize(vs::entry::MAIN)?);
    assert_eq!(stage.module_info().code_size, size_of_val(vs::WORDS));
    assert_eq!(stage.specialization_info().map_entry_count, 1);
    assert_eq!(
        stage.create_info(vk::ShaderModule::null()).stage,
        vk::ShaderStageFlags::VERTEX
    );
    assert_eq!(vk::ShaderStageFlags::from(DRAW.stages()).as_raw(), 0x11);

    let vertices = VertexState::new(INPUT);
    let format: vk::Format = INPUT.attributes().next().unwrap().format().into();
    assert_eq!(
        (
            vertices.bindings()[0].stride,
            vertices.attributes()[0].format
        ),
        (12, format)
    );
    assert_eq!(vertices.create_info().vertex_attribute_description_count, 1);

    let layout = Layout::new(DRAW).dynamic_offset(vs::bindings::CAMERA);
    assert_eq!((layout.set_count(), layout.set_bindings(0)?.len()), (2, 3));
    assert_eq!(
        (
            layout.pool_sizes(2)?.len(),
            layout.push_constant_ranges()[0].size
        ),
        (4, 4)
    );
    Ok(())
}

#[test]
fn write_descriptors() -> Result {
    let (buffer, sets) = (vk::Buffer::null(), [vk::DescriptorSet::null(); 2]);
    let layout = Layout::new(DRAW);
    let camera = BufferRange::<vs::Camera>::block(buffer, 256);
    assert_eq!(
        layout
            .write_buffer(&sets, vs::bindings::CAMERA, &camera)?
            .descriptor_count,
        1
    );
    assert_eq!(
        BufferRange::<vs::Bones>::with_elements(buffer, 0, 2)
            .info()
            .range,
        48
    );
    assert_eq!(layout.write(&sets, fs::bindings::NEAREST)?.dst_binding, 1);

    let layout = Layout::new(&bindless::entry::MAIN);
    let error: Error = layout.set_bindings(0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Count);
    let (pages, ranges) = (
        bindless::bindings::PAGES,
        [BufferRange::<bindless::Pages>::whole(buffer); 2],
    );
    assert_eq!(
        layout
            .count(pages, 2)
            .write_buffers(&sets, pages, &ranges)?
            .descriptor_count,
        2
    );
    Ok(())
}
