//! An adapter for an engine's own graphics layer, which here only records its calls.

use spirv_inlay::adapter::{
    BufferContents, Descriptor, FieldType, SetBinder, contents, group_counts, push_all, set_fields,
    typed_set,
};
use spirv_inlay::{DescriptorKind, Error, ErrorKind, Pipeline, Program, ShaderSet};
use std::marker::PhantomData;

/// The engine's buffer, by its length in bytes.
struct Buffer<T>(u64, PhantomData<T>);

struct Texture;

pub enum Handle {
    Buffer(u64),
    Texture,
}

impl Descriptor for Handle {
    fn buffer_size(&self) -> Option<u64> {
        match self {
            Self::Buffer(size) => Some(*size),
            Self::Texture => None,
        }
    }
}

typed_set! {
    /// Holds the numbers of the bindings that were written.
    Engine, Handle, Vec<u32>
}

set_fields! { Engine;
    [T: BufferContents] Buffer<T>: FieldType::buffer::<T>(), |buffer| Handle::Buffer(buffer.0);
    [] Texture: FieldType::of(&[DescriptorKind::CombinedImageSampler]), |_texture| Handle::Texture;
}

fn create_set<S: SetContents>(value: &S) -> Result<Set<S>, Error> {
    let contents = contents::<Engine, S>(value)?;
    let numbers = contents.iter().map(|(binding, _)| binding.number);
    Ok(Set::wrap(numbers.collect(), &contents))
}

mod cs {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(local_size_x = 8) in;
        layout(constant_id = 0) const uint COUNT = 4;
        layout(set = 1, binding = 5) buffer Values { float items[COUNT]; } values;
        layout(set = 1, binding = 2) uniform sampler2D noise;
        layout(push_constant) uniform Push { layout(offset = 4) uint at; };
        void main() { values.items[at] = textureLod(noise, vec2(0), 0).x; }
    " }
}

#[derive(ShaderSet)]
#[inlay(matches = cs::entry::MAIN)]
struct Job {
    #[inlay(dynamic)]
    values: Buffer<cs::Values>,
    noise: Texture,
}

const FILLING: Pipeline<Job, cs::Push> = Pipeline::compute(Program::link(&[cs::entry::MAIN]));

fn dispatch(sets: SetRefs<'_, Job>, at: u32) -> Result<Vec<String>, Error> {
    let mut calls = Vec::new();
    let binder = SetBinder::new(&FILLING, |entry, binding| entry.block_end(binding));
    binder.bind::<Engine, _>(sets, |set| {
        calls.push(format!(
            "bind {} {:?} {:?}",
            set.number(),
            set.data(),
            set.offsets()
        ));
        Ok(())
    })?;
    push_all(&spirv_inlay::pack!(cs::Push { at }), |offset, bytes| {
        calls.push(format!(
            "push {offset} {}",
            bytemuck::pod_read_unaligned::<u32>(bytes)
        ));
    })?;
    let counts = group_counts(FILLING.workgroup_size(), [20, 1, 1], [9; 3], "")?;
    calls.push(format!("dispatch {counts:?}"));
    Ok(calls)
}

#[test]
fn it_gets_the_layouts_the_calls_and_the_checks() -> Result<(), Error> {
    let layouts = FILLING.set_layouts().map(|set| {
        Vec::from_iter(
            set.bindings
                .iter()
                .map(|it| (it.to_string(), it.kind, it.is_dynamic)),
        )
    });
    let job = [
        ("Job::values".into(), DescriptorKind::StorageBuffer, true),
        (
            "Job::noise".into(),
            DescriptorKind::CombinedImageSampler,
            false,
        ),
    ];
    assert_eq!(Vec::from_iter(layouts), [&[][..], &job]);

    let set = |size| {
        create_set(&Job {
            values: Buffer(size, PhantomData),
            noise: Texture,
        })
    };
    let calls = dispatch(&set(16)?.with_offsets([256]), 3)?;
    assert_eq!(
        calls,
        ["bind 1 [5, 2] [256]", "push 4 3", "dispatch [3, 1, 1]"]
    );
    assert_eq!(
        dispatch(&set(12)?, 3).unwrap_err().kind(),
        ErrorKind::Mismatch
    );
    Ok(())
}
