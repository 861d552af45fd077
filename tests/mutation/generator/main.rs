//! Invents blocks, a correct Rust struct for each, and mutants of it. Writes them into `OUT_DIR`.

mod invent;
mod model;
mod mutate;

use std::path::PathBuf;
use std::{env, fs};

use fastrand::Rng;

use model::Type;
use mutate::MUTATIONS;

fn main() {
    println!("cargo::rerun-if-changed=generator");
    let mut random = Rng::with_seed(setting("MUTATION_SEED", 0));
    let (mut code, mut list) = (String::new(), String::new());
    for index in 0..setting("MUTATION_BLOCKS", 24) {
        let (source, correct) = invent::block(&mut random);
        code += &format!(
            "mod block{index} {{ spirv_inlay::shader! {{ stage: \"compute\", src: {source:?} }} }}\n"
        );
        for (number, (kind, mutation)) in MUTATIONS.into_iter().enumerate() {
            let Some(mutant) = mutate::somewhere(&correct, mutation, &mut random) else {
                continue;
            };
            let name = format!("mutant{index}_{number}");
            code += &module(&name, &mutant);
            list += &format!(
                "Mutant {{ name: {name:?}, kind: {kind:?}, changes_meaning: {}, \
                 is_caught: is_caught::<{name}::Item, block{index}::Item> }},\n",
                mutant.meaning() != correct.meaning()
            );
        }
    }
    code += &format!("pub const KINDS: usize = {};\n", MUTATIONS.len());
    code += &format!("pub const MUTANTS: &[Mutant] = &[\n{list}];\n");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(folder.join("mutants.rs"), code).expect("writing the mutants");
}

/// rustc confirms the size that the model's meaning rests on.
fn module(name: &str, item: &Type) -> String {
    let mut structs = String::new();
    item.spell(&mut structs);
    let size = item.size();
    format!(
        "mod {name} {{\nuse super::*;\n{structs}const _: () = assert!(size_of::<Item>() == {size});\n}}\n"
    )
}

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).map_or(default, |text| {
        (text.parse()).unwrap_or_else(|_| panic!("{name} is `{text}`, which is no number"))
    })
}
