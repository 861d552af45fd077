//! Builds modules from text, and checks them with `spirv-val` under the feature `test-tools`.

mod assemble;
pub mod mutate;
pub mod operands;
pub mod properties;
pub mod random;
pub mod reference;
pub mod text;
#[cfg(feature = "test-tools")]
pub mod tools;

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::{env, fs, ops::Deref, path::Path};

use spirv_inlay_reflect::binary::{Id, Module, spirv::Op};
use spirv_inlay_reflect::{Error, Interface, Struct, Type, bake, reflect};

pub struct Shader {
    pub words: Vec<u32>,
    ids: HashMap<String, u32>,
}

impl Deref for Shader {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        &self.words
    }
}

impl Shader {
    /// A module that a driver would take.
    #[track_caller]
    pub fn valid(text: &str) -> Self {
        let shader = Self::unchecked(text);
        validate(&shader);
        shader
    }

    /// A module that is wrong on purpose, or newer than the validator.
    pub fn unchecked(text: &str) -> Self {
        let (words, ids) = assemble::assemble(text);
        if let Some(folder) = env::var_os("INLAY_FUZZ_SEEDS") {
            save_seed(&words, folder.as_ref());
        }
        Self { words, ids }
    }

    pub fn id(&self, name: &str) -> Id {
        Id(self.ids[name])
    }

    /// Where the instruction that defines `name` starts.
    pub fn offset(&self, name: &str) -> usize {
        let module = Module::parse(self).unwrap();
        module.definition(self.id(name)).unwrap().word_offset()
    }

    #[track_caller]
    pub fn interface(&self) -> Interface {
        reflect(self).unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    pub fn error(&self) -> Error {
        reflect(self).expect_err("the module should be refused")
    }

    /// Also checks that the result is valid, and has no specialization left.
    #[track_caller]
    pub fn baked(&self, values: &[(u32, u64)]) -> Self {
        let baked = self.baked_unchecked(values);
        validate(&baked);
        baked
    }

    #[track_caller]
    pub fn baked_unchecked(&self, values: &[(u32, u64)]) -> Self {
        let words = bake(self, values).unwrap_or_else(|error| panic!("{error}"));
        assert_frozen(&words);
        let ids = self.ids.clone();
        Self { words, ids }
    }

    /// The scalars of a plain constant, with composites flattened. Anything null is one 0.
    pub fn constant(&self, name: &str) -> Vec<u64> {
        scalars(&Module::parse(self).unwrap(), self.id(name))
    }
}

pub fn scalars(module: &Module<'_>, id: Id) -> Vec<u64> {
    let constant = module.definition(id).unwrap();
    match (constant.op().unwrap(), &*module.whole_operands(constant)) {
        (Op::ConstantTrue, _) => vec![1],
        (Op::ConstantFalse | Op::ConstantNull, _) => vec![0],
        (Op::Constant, &[low]) => vec![low.into()],
        (Op::Constant, &[low, high]) => vec![u64::from(high) << 32 | u64::from(low)],
        (Op::ConstantComposite | Op::ConstantCompositeReplicateEXT, parts) => {
            let parts = parts.iter();
            parts.flat_map(|&part| scalars(module, Id(part))).collect()
        }
        (op, _) => panic!("{id} is an {op:?}"),
    }
}

#[track_caller]
pub fn assert_frozen(words: &[u32]) {
    use spirv_inlay_reflect::binary::spirv::{Decoration, ExecutionMode};
    for instruction in Module::parse(words).unwrap().instructions() {
        let op = instruction.op().unwrap();
        let second = instruction.operands().get(1).copied();
        assert!(!format!("{op:?}").starts_with("Spec"), "{op:?} is left");
        assert_ne!(
            (op, second),
            (Op::Decorate, Some(Decoration::SpecId as u32))
        );
        let by_id = Some(ExecutionMode::LocalSizeId as u32);
        assert_ne!((op, second), (Op::ExecutionModeId, by_id));
    }
}

#[cfg(feature = "test-tools")]
pub use tools::validate;

/// Without the validator, the reader is the only judge.
#[cfg(not(feature = "test-tools"))]
#[track_caller]
pub fn validate(words: &[u32]) {
    Module::parse(words).unwrap();
}

/// The struct of this name.
#[track_caller]
pub fn structure<'i>(interface: &'i Interface, name: &str) -> &'i Struct {
    let found = interface.types.iter().find_map(|ty| match ty {
        Type::Struct(found) if found.name.as_deref() == Some(name) => Some(found),
        _ => None,
    });
    found.unwrap_or_else(|| panic!("there is no struct `{name}`"))
}

pub fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// `fuzz/seed` collects the modules of these tests. Large ones would only slow a fuzzer.
fn save_seed(words: &[u32], folder: &Path) {
    if words.len() <= 2048 {
        let mut hasher = DefaultHasher::new();
        words.hash(&mut hasher);
        let name = format!("{:016x}.spv", hasher.finish());
        fs::write(folder.join(name), bytes(words)).unwrap();
    }
}
