//! An entry point's workgroups, push constants and descriptors, against a device's limits.
//!
//! A size that the host can still choose counts as 1, so that nothing is refused that could run.

use super::support::DeviceSupport;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::{format, vec::Vec};
use core::fmt;
use spirv_inlay_core::adapter::Needs;
use spirv_inlay_core::{DescriptorKind as Kind, EntryPoint, Stage};

/// A limit as ash spells its field, and its value.
type Limit<T = u32> = (&'static str, T);

macro_rules! limit {
    ($properties:expr, $field:ident) => {
        (stringify!($field), $properties.$field)
    };
}

struct Comparison<'a> {
    device: &'a DeviceSupport,
    entry: EntryPoint<'a>,
    lines: Vec<String>,
}

/// A line for each limit that `entry` is past.
pub(super) fn exceeded(
    device: &DeviceSupport,
    entry: EntryPoint<'_>,
    needs: &Needs,
) -> Vec<String> {
    let mut comparison = Comparison {
        device,
        entry,
        lines: Vec::new(),
    };
    comparison.workgroups(needs);
    comparison.blocks();
    comparison.descriptor_counts();
    comparison.lines
}

impl Comparison<'_> {
    fn compare(&mut self, amount: u64, unit: impl fmt::Display, (name, most): Limit) {
        if amount > most.into() {
            self.lines.push(format!(
                "{} needs {amount} {unit}, but the device's `{name}` is {most}",
                self.entry.source_name()
            ));
        }
    }

    fn workgroups(&mut self, needs: &Needs) {
        let (core, entry) = (&self.device.limits, self.entry);
        let (size, invocations, shared) = match (entry.stage(), &self.device.mesh) {
            (Stage::Compute, _) => (
                limit!(core, max_compute_work_group_size),
                limit!(core, max_compute_work_group_invocations),
                limit!(core, max_compute_shared_memory_size),
            ),
            (Stage::Task, Some(mesh)) => (
                limit!(mesh, max_task_work_group_size),
                limit!(mesh, max_task_work_group_invocations),
                limit!(mesh, max_task_shared_memory_size),
            ),
            (Stage::Mesh, Some(mesh)) => (
                limit!(mesh, max_mesh_work_group_size),
                limit!(mesh, max_mesh_work_group_invocations),
                limit!(mesh, max_mesh_shared_memory_size),
            ),
            _ => return,
        };
        self.workgroup_size(size, invocations);
        self.compare(needs.shared_memory, "bytes of shared memory", shared);
        self.mesh_shading(needs);
    }

    fn workgroup_size(&mut self, (name, most): Limit<[u32; 3]>, invocations: Limit) {
        let Some(size) = self.entry.least_workgroup_size() else {
            return;
        };
        for ((axis, length), most) in "xyz".chars().zip(size).zip(most) {
            let unit = format!("invocations along a workgroup's {axis}");
            self.compare(length.into(), unit, (name, most));
        }
        let total = size.map(u64::from).into_iter().fold(1, u64::saturating_mul);
        self.compare(total, "invocations in a workgroup", invocations);
    }

    fn mesh_shading(&mut self, needs: &Needs) {
        let (limit, mesh) = match (self.entry.stage(), &self.device.mesh) {
            (Stage::Task, Some(mesh)) => {
                (limit!(mesh, max_task_payload_and_shared_memory_size), mesh)
            }
            (Stage::Mesh, Some(mesh)) => {
                (limit!(mesh, max_mesh_payload_and_shared_memory_size), mesh)
            }
            _ => return,
        };
        let both = needs.shared_memory.saturating_add(needs.payload);
        self.compare(both, "bytes of payload and shared memory", limit);
        let limit = limit!(mesh, max_task_payload_size);
        self.compare(needs.payload, "bytes of payload", limit);
        let limit = limit!(mesh, max_mesh_output_vertices);
        self.compare(needs.output_vertices.into(), "output vertices", limit);
        let limit = limit!(mesh, max_mesh_output_primitives);
        self.compare(needs.output_primitives.into(), "output primitives", limit);
    }

    fn blocks(&mut self) {
        let limits = &self.device.limits;
        if let Some(push) = (self.entry.push_constants()).filter(|push| push.is_used()) {
            let limit = limit!(limits, max_push_constants_size);
            self.compare(push.range().end.into(), "bytes of push constants", limit);
        }
        for binding in self.entry.bindings().filter(|own| own.is_used()) {
            let (name, set) = (binding.name(), u64::from(binding.set()));
            let unit = format!("descriptor sets for `{name}` in set {set}");
            self.compare(set + 1, unit, limit!(limits, max_bound_descriptor_sets));
            let limit = match binding.kind() {
                Kind::UniformBuffer => limit!(limits, max_uniform_buffer_range),
                _ => limit!(limits, max_storage_buffer_range),
            };
            let size = binding.block_size().unwrap_or(0) as u64;
            self.compare(size, format!("bytes for `{name}`"), limit);
        }
    }

    fn descriptor_counts(&mut self) {
        let (device, entry) = (self.device, self.entry);
        let mut compare = |unit, kinds: &[Kind], feature: &str, plain: Limit, raised: Limit| {
            // Variables that share a binding share its descriptors.
            let mut counts = BTreeMap::new();
            for own in entry.bindings() {
                if own.is_used() && kinds.contains(&own.kind()) {
                    let count = counts.entry((own.set(), own.binding())).or_insert(0);
                    *count = u64::from(own.count().unwrap_or(1)).max(*count);
                }
            }
            // The host may ask for `update_after_bind`, which has limits of its own.
            let feature = format!("descriptor_binding_{feature}_update_after_bind");
            let can_raise = device.feature(&feature).is_some() && raised.1 > plain.1;
            let limit = if can_raise { raised } else { plain };
            self.compare(counts.values().sum(), unit, limit);
        };
        macro_rules! counts {
            ($($unit:literal, $feature:literal, $plain:ident, $raised:ident: $($kind:ident)|*;)*) => {$(
                let (plain, raised) = (limit!(device.limits, $plain), limit!(device.indexing, $raised));
                compare($unit, &[$(Kind::$kind),*], $feature, plain, raised);
            )*};
        }
        counts! {
            "samplers", "sampled_image", max_per_stage_descriptor_samplers,
                max_per_stage_descriptor_update_after_bind_samplers: Sampler | CombinedImageSampler;
            "uniform buffers", "uniform_buffer", max_per_stage_descriptor_uniform_buffers,
                max_per_stage_descriptor_update_after_bind_uniform_buffers: UniformBuffer;
            "storage buffers", "storage_buffer", max_per_stage_descriptor_storage_buffers,
                max_per_stage_descriptor_update_after_bind_storage_buffers: StorageBuffer;
            "sampled images", "sampled_image", max_per_stage_descriptor_sampled_images,
                max_per_stage_descriptor_update_after_bind_sampled_images:
                SampledImage | CombinedImageSampler | UniformTexelBuffer;
            "storage images", "storage_image", max_per_stage_descriptor_storage_images,
                max_per_stage_descriptor_update_after_bind_storage_images: StorageImage | StorageTexelBuffer;
            "input attachments", "sampled_image", max_per_stage_descriptor_input_attachments,
                max_per_stage_descriptor_update_after_bind_input_attachments: InputAttachment;
            "buffers and images", "sampled_image", max_per_stage_resources,
                max_per_stage_update_after_bind_resources:
                UniformBuffer | StorageBuffer | SampledImage | CombinedImageSampler | UniformTexelBuffer
                | StorageImage | StorageTexelBuffer | InputAttachment;
        }
    }
}
