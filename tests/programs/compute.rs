//! A simulation step: blocks, arrays, push constants and specialization.

use std::collections::HashSet;
use std::error::Error;

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec3};
use spirv_inlay::prelude::*;
use spirv_inlay::{Accepts, Binding, BytesError, EntryPoint, MapEntry, SizedBy};
use spirv_inlay::{SpecializationError, SpecializationErrorKind, SpecializationInfo};

mod step {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(local_size_x_id = 0) in;
        layout(constant_id = 1) const bool USE_GRAVITY = true;
        layout(constant_id = 2) const uint CELLS = 4;
        struct Particle { vec3 position; float life; vec3 velocity; };
        layout(binding = 0) uniform Sim { mat4 world; mat3 spin; vec3 gravity; float damping; float weights[4]; bool enabled; } sim;
        layout(binding = 1) buffer Particles { uint count; Particle items[]; } particles;
        layout(binding = 2) buffer Grid { vec3 cells[CELLS]; } grid;
        layout(binding = 3) uniform sampler2D fields[CELLS];
        layout(push_constant) uniform Push { layout(offset = 8) float dt; } push;
        void main() { particles.items[0].life = USE_GRAVITY ? sim.damping * push.dt : grid.cells[0].x; }
    " }
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, ShaderLayout)]
#[inlay(matches = step::Particle)]
#[repr(C)]
struct Particle {
    position: Vec3,
    #[inlay(rename = "life")]
    seconds_left: Seconds,
    velocity: Vec3,
    _pad: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, ShaderLayout)]
#[repr(transparent)]
struct Seconds(f32);

const VALUES: step::Specialization = step::Specialization::new()
    .with_local_size_x(64)
    .with_use_gravity(true)
    .checked();

fn upload<B: Accepts<T>, T: ShaderStruct>(binding: Binding<B>, value: &T) -> (u32, Vec<u8>) {
    (binding.binding(), value.as_bytes().to_vec())
}

fn buffer_size<H: Header<E>, E: Pod>(len: usize) -> usize {
    H::size_for(len)
}

fn default_size<H: SizedBy<step::Specialization>>() -> usize {
    VALUES.block_size::<H>()
}

fn pushed<P: PushBlock>(block: &P) -> (u32, &[u8]) {
    (P::RANGE.start, block.push_bytes())
}

#[test]
fn fill_blocks() -> Result<(), Box<dyn Error>> {
    let sim = pack!(step::Sim {
        world: Mat4::IDENTITY,
        spin: Mat3::IDENTITY,
        gravity: Vec3::NEG_Y,
        damping: 0.9,
        weights: [0.25; 4],
        enabled: true,
    });
    let (slot, bytes) = upload(
        step::bindings::SIM,
        &pack!(step::Sim {
            enabled: false,
            ..sim
        }),
    );
    assert_eq!((slot, step::Sim::from_bytes(&bytes)?.enabled), (0, 0));

    let literal = step::Sim {
        spin: Mat3::IDENTITY.into(),
        weights: [0.25; 4].into(),
        ..Default::default()
    };
    let mut boxed = step::Sim::zeroed_box();
    assert_eq!(*boxed, step::Sim::ZERO);
    boxed.as_bytes_mut().copy_from_slice(literal.as_bytes());
    assert_eq!(format!("{boxed:?}"), format!("{literal:?}"));

    assert_eq!(
        pushed(&step::Push {
            _pad0: [0; 8],
            dt: 0.0
        }),
        (8, &[0; 4][..])
    );
    Ok(())
}

#[test]
fn fill_and_read_arrays() -> Result<(), BytesError> {
    let mine = [Particle {
        seconds_left: Seconds(1.0),
        ..Particle::ZERO
    }; 2];
    let header = pack!(step::Particles { count: 2 });
    let bytes = header.with_elements(&mine);
    assert_eq!(&bytes[16..], mine[..].as_bytes());
    assert_eq!(bytes.len(), buffer_size::<step::Particles, _>(2));

    let mut mapped = [0_u32; step::Particles::size_for(2) / 4];
    let mapped: &mut [u8] = spirv_inlay::bytemuck::cast_slice_mut(&mut mapped);
    header.write_to(mapped, &mine.map(step::Particle::from))?;
    step::Particles::split_mut::<Particle>(mapped)?.1[0].velocity = Vec3::X;
    let (_, generated): (_, &[step::ParticlesElement]) = step::Particles::split(mapped)?;
    assert_eq!(Particle::from(generated[0]).velocity, Vec3::X);
    assert_eq!(
        step::Particles::read::<Particle>(&bytes)?,
        (header, mine.to_vec())
    );

    assert_eq!(
        step::Grid {}.pack_elements([Vec3::ONE; 4]).len(),
        default_size::<step::Grid>()
    );
    assert!(matches!(
        step::Sim::from_bytes(&[]),
        Err(BytesError::TooShort {
            needed: 208,
            found: 0
        })
    ));
    assert!(matches!(
        step::Grid::split(&mapped[1..]),
        Err(BytesError::Misaligned { alignment: 4 })
    ));
    Ok(())
}

#[test]
fn specialize() -> Result<(), SpecializationError> {
    let info: SpecializationInfo<'_> = VALUES.info()?;
    let entries: Vec<MapEntry> = info.entries().collect();
    assert_eq!(
        (
            entries[1].id,
            entries[1].offset,
            entries[1].size,
            info.data().len()
        ),
        (1, 4, 4, 8)
    );
    assert_eq!(
        (VALUES.get_local_size_x(), VALUES.get_use_gravity()),
        (64, true)
    );
    assert_eq!(VALUES.workgroup_size(step::entry::MAIN), [64, 1, 1]);
    assert_eq!(
        VALUES.group_counts(step::entry::MAIN, [65, 1, 1]),
        [2, 1, 1]
    );
    assert_eq!(
        (
            VALUES.array_len::<step::Grid>(),
            VALUES.descriptor_count(step::bindings::FIELDS)
        ),
        (4, Some(4))
    );
    assert_eq!(
        HashSet::from([VALUES, step::Specialization::default()]).len(),
        2
    );

    let entry: EntryPoint<'_> = VALUES.specialize(step::entry::MAIN)?;
    assert_eq!(
        (entry.specialization().is_some(), entry.bake()?),
        (true, VALUES.bake()?)
    );

    let error = VALUES.with_cells(0).bake().unwrap_err();
    assert_eq!(
        (error.kind(), error.constants().next()),
        (SpecializationErrorKind::NotPositive, Some("CELLS"))
    );
    Ok(())
}
