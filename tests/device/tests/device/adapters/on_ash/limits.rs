//! Shaders at the device's limits pass the layer, and those past them are refused.

use crate::adapters::assert_refused;
use ash::vk;
use spirv_inlay_device_tests::{needed, requirements};
use spirv_inlay_examples::Result;
use spirv_inlay_examples::setup::ash::{API_VERSION, Instance};

spirv_inlay::shader! { shaders: {
    sized: { stage: "compute", src: "
        #version 450
        layout(local_size_x_id = 0, local_size_y_id = 1, local_size_z_id = 2) in;
        layout(constant_id = 3) const uint CELLS = 1 << 20;
        shared vec2 cells[CELLS * 2];
        shared vec4 unused[1 << 20];
        void fill() { cells[gl_LocalInvocationIndex] = vec2(1); }
        void main() { fill(); }
    " },
    heap: { stage: "compute", src: "
        #version 450
        layout(constant_id = 0) const uint COUNT = 1;
        layout(binding = 0) buffer Target { uint value; } targets[COUNT];
        void main() { targets[0].value = 1; }
    " },
    vast: { stage: "compute", src: "
        #version 450
        layout(push_constant) uniform Push { layout(offset = 8192) uint at; };
        layout(set = 60, binding = 0) uniform Table { vec4 rows[4097]; } table;
        shared vec4 cells[1 << 16];
        void main() { cells[at] = table.rows[at]; }
    " },
} }

fn open() -> Result<(Instance, vk::PhysicalDeviceLimits)> {
    let instance = Instance::new(None)?;
    // SAFETY: the device is the instance's.
    let properties = unsafe { (instance.raw).get_physical_device_properties(instance.physical) };
    Ok((instance, properties.limits))
}

#[test]
fn workgroups_are_compared_once_their_values_are_known() -> Result<()> {
    let (instance, limits) = open()?;
    let (invocations, bytes, depth) = (
        limits.max_compute_work_group_invocations,
        limits.max_compute_shared_memory_size,
        limits.max_compute_work_group_size[2],
    );
    let main = sized::entry::MAIN;
    requirements(&instance, API_VERSION, &[main])?;

    let full = sized::Specialization::new()
        .with_local_size_x(invocations / 2)
        .with_local_size_y(2)
        .with_cells(bytes / 16);
    requirements(&instance, API_VERSION, &[full.specialize(main)?])?;

    for (values, amount, limit) in [
        (
            full.with_local_size_y(4),
            format!("{} invocations in a workgroup", invocations * 2),
            format!("`max_compute_work_group_invocations` is {invocations}"),
        ),
        (
            full.with_local_size_z(depth + 1),
            format!("{} invocations along a workgroup's z", depth + 1),
            format!("`max_compute_work_group_size` is {depth}"),
        ),
        (
            full.with_cells(bytes / 16 + 1),
            format!("{} bytes of shared memory", bytes + 16),
            format!("`max_compute_shared_memory_size` is {bytes}"),
        ),
    ] {
        let result = requirements(&instance, API_VERSION, &[values.specialize(main)?]);
        assert_refused(result, &[&amount, &limit]);
    }
    Ok(())
}

#[test]
fn descriptors_are_counted() -> Result<()> {
    let (instance, _) = open()?;
    let (few, many) = (
        heap::Specialization::new().with_count(4),
        heap::Specialization::new().with_count(2_000_000_000),
    );
    assert_eq!(
        needed(API_VERSION, &[few.specialize(heap::entry::MAIN)?]),
        [""; 0]
    );
    assert_refused(
        requirements(
            &instance,
            API_VERSION,
            &[many.specialize(heap::entry::MAIN)?],
        ),
        &["2000000000 storage buffers, but the device's `max_per_stage_descriptor_"],
    );
    Ok(())
}

#[test]
fn each_size_has_a_line_with_both_numbers() -> Result<()> {
    let (instance, limits) = open()?;
    let line =
        |amount, name, most: u32| format!("needs {amount}, but the device's `{name}` is {most}");
    assert_refused(
        requirements(&instance, API_VERSION, &[vast::entry::MAIN]),
        &[
            &line(
                "8196 bytes of push constants",
                "max_push_constants_size",
                limits.max_push_constants_size,
            ),
            &line(
                "61 descriptor sets for `table` in set 60",
                "max_bound_descriptor_sets",
                limits.max_bound_descriptor_sets,
            ),
            &line(
                "65552 bytes for `table`",
                "max_uniform_buffer_range",
                limits.max_uniform_buffer_range,
            ),
            &line(
                "1048576 bytes of shared memory",
                "max_compute_shared_memory_size",
                limits.max_compute_shared_memory_size,
            ),
        ],
    );
    Ok(())
}
