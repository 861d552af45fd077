//! Many constant expressions in one module, which stores each of them.

use std::collections::HashMap;

use spirv_inlay_device_tests::{Compute, Device};
use spirv_inlay_reflect::{Scalar, bake};

use super::support::assemble::assemble;
use super::support::operands::type_name;
use super::support::text::{array, binding, block, constant, stage};

#[derive(Default)]
pub struct Batch {
    /// These come first. The validation layer folds a vector with equal scalars from anywhere in the
    /// module, and then complains if they are defined too late.
    scalars: String,
    pub globals: String,
    body: String,
    /// By `SpecId`.
    inputs: Vec<(Scalar, u64)>,
    ids: HashMap<(Scalar, u64), usize>,
    definitions: usize,
    outputs: usize,
}

/// The bits of one expression, as the device stored them.
#[derive(Clone, Copy, Debug)]
pub struct Stored {
    pub specialized: u64,
    pub baked: u64,
}

impl Batch {
    /// A specialization constant that is set to `bits`, which is not its default.
    pub fn input(&mut self, ty: Scalar, bits: u64) -> String {
        let id = *self.ids.entry((ty, bits)).or_insert_with(|| {
            let id = self.inputs.len();
            let default = match (ty, bits) {
                (Scalar::Bool, 0) => "true",
                (Scalar::Bool, _) => "false",
                (_, 1) => "2",
                _ => "1",
            };
            self.scalars += &constant(&format!("in{id}"), id as u32, &type_name(ty), default);
            self.inputs.push((ty, bits));
            id
        });
        format!("%in{id}")
    }

    /// Returns the id of a new constant.
    pub fn define(&mut self, instruction: &str) -> String {
        self.definitions += 1;
        let id = format!("%value{}", self.definitions);
        self.globals += &format!("{id} = {instruction}\n");
        id
    }

    /// Stores the scalar that the indices of `path` lead to. The shader's code takes it apart, so
    /// that this does not rest on an operation that is under test.
    pub fn store(&mut self, ty: Scalar, value: &str, path: &str) {
        let (number, name) = (self.outputs, type_name(ty));
        let unsigned = format!("%u{}", 8 * ty.size());
        let mut value = value.to_owned();
        let mut step = |suffix: &str, instruction: &str, rest: &str| {
            self.body += &format!("%{suffix}{number} = {instruction} {value} {rest}\n");
            value = format!("%{suffix}{number}");
        };
        if !path.is_empty() {
            step("part", &format!("CompositeExtract %{name}"), path);
        }
        if ty == Scalar::Bool {
            step("bits", "Select %u32", "%index1 %index0");
        } else if ty.is_float() || ty.is_signed() {
            step("bits", &format!("Bitcast {unsigned}"), "");
        }
        if ty.size() < 8 {
            step("wide", "UConvert %u64", "");
        }
        self.body += &format!(
            "%to{number} = AccessChain %StorageBuffer*u64 %results %index0 %index{number}
             Store %to{number} {value}\n"
        );
        self.scalars += &format!("%index{number} = Constant %u32 {number}\n");
        self.outputs += 1;
    }

    /// In the order of the calls of `store`.
    pub fn run(self, device: &Device) -> Vec<Stored> {
        let globals = self.scalars
            + &self.globals
            + "Version 1 5; ExecutionMode %main LocalSize 1 1 1\n"
            + &array("All", "u64", "", 8)
            + &block("Results", &["all All Offset=0"])
            + &binding("results", "StorageBuffer", "Results", 0);
        let (words, _) = assemble(&stage("GLCompute", "%results", &globals, &self.body));

        let numbered = || (0..).zip(&self.inputs);
        let entries = numbered().map(|(id, (ty, _))| (id, 8 * id, ty.size() as usize));
        let values: Vec<_> = numbered().map(|(id, &(_, bits))| (id, bits)).collect();
        let data: Vec<_> = values
            .iter()
            .flat_map(|(_, bits)| bits.to_le_bytes())
            .collect();
        let baked = bake(&words, &values).unwrap();

        let unwritten = vec![0xA5; 8 * self.outputs];
        let results = |compute: Compute<'_>| -> Vec<u64> {
            let output = compute.storage(0, 0, &unwritten).run(device);
            bytemuck::pod_collect_to_vec(output.buffer(0, 0))
        };
        let specialized = results(Compute::new(&words).specialization(entries, &data));
        let pairs = specialized.into_iter().zip(results(Compute::new(&baked)));
        pairs
            .map(|(specialized, baked)| Stored { specialized, baked })
            .collect()
    }
}
