//! Sends random bits through every invented block, in both directions.

use crate::invented::{SEED, SHADERS};
use crate::visitor::{POISON, Place, Value, Visitor};
use fastrand::Rng;
use spirv_inlay::{DescriptorKind, EntryPoint};
use spirv_inlay_device_tests::{Compute, Device};
use std::collections::BTreeMap;

pub struct Shader {
    pub file: &'static str,
    pub entry: EntryPoint<'static>,
    pub blocks: &'static [Block],
}

pub struct Block {
    pub rule: &'static str,
    /// `F32 b0.b0_m1.x,` for each scalar.
    pub leaves: &'static str,
    pub visit: fn(&mut Visitor) -> Place,
}

impl Block {
    /// The type and the name of each scalar.
    fn leaves(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        (self.leaves.split(',')).filter_map(|leaf| leaf.split_once(' '))
    }

    fn draw(&self, random: &mut Rng) -> Vec<u64> {
        self.leaves().map(|(ty, _)| draw(ty, random)).collect()
    }
}

#[derive(Default)]
struct Tally {
    blocks: usize,
    written_back: usize,
    scalars: usize,
    wrong: usize,
}

/// A block on its way to the device.
pub struct Filled {
    pub place: Place,
    pub bytes: Vec<u8>,
    sent: Vec<u64>,
    /// What the shader will write, if it can.
    returned: Vec<u64>,
}

#[test]
fn the_device_and_the_structs_agree_on_every_scalar() {
    judge_on_ash(SHADERS);
}

pub fn judge_on_ash(shaders: &[Shader]) {
    let (device, mut random) = (Device::open(), Rng::with_seed(SEED));
    let mut tallies = BTreeMap::<_, Tally>::new();
    for shader in shaders {
        println!("running {}/{}", env!("OUT_DIR"), shader.file);
        let filled = Vec::from_iter(shader.blocks.iter().map(|block| fill(block, &mut random)));
        let faults = judge(shader, &filled, &run(shader, &filled, &device));
        for ((block, filled), faults) in shader.blocks.iter().zip(filled).zip(faults) {
            let tally = tallies.entry(block.rule).or_default();
            tally.blocks += 1;
            tally.written_back += usize::from(!filled.returned.is_empty());
            tally.scalars += filled.sent.len();
            tally.wrong += usize::from(!faults.is_empty());
            for fault in faults.iter().take(3) {
                println!("WRONG in {} ({}): {fault}", shader.file, block.rule);
            }
        }
    }
    for (
        rule,
        Tally {
            blocks,
            written_back,
            scalars,
            wrong,
        },
    ) in &tallies
    {
        println!(
            "rule {rule} blocks {blocks} written-back {written_back} scalars {scalars} wrong {wrong}"
        );
    }
    assert!(!tallies.is_empty(), "no block was invented");
    let wrong: usize = tallies.values().map(|tally| tally.wrong).sum();
    assert_eq!(wrong, 0, "blocks are wrong with PROPERTY_SEED={SEED}");
}

pub fn fill(block: &Block, random: &mut Rng) -> Filled {
    let sent = block.draw(random);
    let mut visitor = Visitor::new(&[], sent.clone());
    let place = (block.visit)(&mut visitor);
    let returned = match place {
        Place::Binding(DescriptorKind::StorageBuffer, _) => block.draw(random),
        _ => Vec::new(),
    };
    // Lavapipe takes a uniform range of less than a word for an empty one.
    if matches!(place, Place::Binding(DescriptorKind::UniformBuffer, _)) {
        visitor.bytes.resize(visitor.bytes.len().max(4), POISON);
    }
    Filled {
        place,
        bytes: visitor.bytes,
        sent,
        returned,
    }
}

/// The buffer at binding 0, as the shader must find it.
pub fn wire(filled: &[Filled]) -> Vec<u8> {
    let mut wire = Vec::new();
    for block in filled {
        wire.extend(block.sent.iter().map(|_| u64::from_ne_bytes([POISON; 8])));
        wire.extend(&block.returned);
    }
    bytemuck::pod_collect_to_vec(&wire)
}

/// The wire and the storage buffers afterwards, by binding.
fn run(shader: &Shader, filled: &[Filled], device: &Device) -> BTreeMap<u32, Vec<u8>> {
    let (wire, mut written) = (wire(filled), vec![0]);
    let mut compute = Compute::new(shader.entry.words()).storage(0, 0, &wire);
    for Filled { place, bytes, .. } in filled {
        compute = match *place {
            Place::Binding(DescriptorKind::StorageBuffer, binding) => {
                written.push(binding);
                compute.storage(0, binding, bytes)
            }
            Place::Binding(_, binding) => compute.uniform(0, binding, bytes),
            Place::Push(offset) => compute.push(offset, bytes),
        };
    }
    let output = compute.run(device);
    written
        .into_iter()
        .map(|binding| (binding, output.buffer(0, binding).to_vec()))
        .collect()
}

/// What is wrong with each block.
pub fn judge(
    shader: &Shader,
    filled: &[Filled],
    output: &BTreeMap<u32, Vec<u8>>,
) -> Vec<Vec<String>> {
    let wire = bytemuck::pod_collect_to_vec::<u8, u64>(&output[&0]);
    let mut slots = &wire[..];
    let judge_block = |(block, filled): (&Block, &Filled)| {
        let seen = block
            .leaves()
            .zip(slots)
            .map(|((ty, _), slot)| (ty, slot & mask(ty)));
        let mut faults = compare(
            block,
            "the shader reads",
            &Vec::from_iter(seen),
            &filled.sent,
        );
        slots = &slots[filled.sent.len() + filled.returned.len()..];

        let (bytes, expected) = match filled.place {
            Place::Binding(DescriptorKind::StorageBuffer, at) => {
                (output[&at].clone(), &filled.returned)
            }
            Place::Binding(..) => (filled.bytes.clone(), &filled.sent),
            Place::Push(offset) => (
                [&vec![0; offset as usize], &filled.bytes[..]].concat(),
                &filled.sent,
            ),
        };
        let mut visitor = Visitor::new(&bytes, Vec::new());
        (block.visit)(&mut visitor);
        faults.extend(compare(block, "Rust reads", &visitor.found, expected));
        faults
    };
    shader.blocks.iter().zip(filled).map(judge_block).collect()
}

fn compare(block: &Block, reader: &str, found: &[Value], expected: &[u64]) -> Vec<String> {
    if found.len() != expected.len() {
        return vec![format!(
            "{reader} {} scalars of {}",
            found.len(),
            block.leaves
        )];
    }
    let mut faults = Vec::new();
    for (((ty, name), (found_ty, found)), expected) in block.leaves().zip(found).zip(expected) {
        let is_same_type = ty == *found_ty || matches!((ty, *found_ty), ("Bool", "U32" | "I32"));
        if !is_same_type || found != expected {
            faults.push(format!(
                "{reader} {name} as {found_ty} {found:#x}, not {ty} {expected:#x}"
            ));
        }
    }
    faults
}

fn mask(ty: &str) -> u64 {
    let bits = match ty {
        "Bool" => 32,
        "Address" => 64,
        number => number[1..]
            .parse()
            .expect("a number's name ends in its width"),
    };
    u64::MAX >> (64 - bits)
}

fn draw(ty: &str, random: &mut Rng) -> u64 {
    let bits = random.u64(..) & mask(ty);
    let sign = mask(ty) / 2 + 1;
    match ty {
        "Bool" => bits & 1,
        // An exponent that starts with 01: a device may change NaNs and subnormals.
        "F16" | "F32" | "F64" => bits & !(sign >> 1) | sign >> 2,
        _ => bits,
    }
}
