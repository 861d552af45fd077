//! Invents `PROPERTY_BLOCKS` blocks from `PROPERTY_SEED`, and writes their shaders and the Rust
//! that fills them into `OUT_DIR`.

mod invent;
mod model;
mod rust;
mod source;
mod wgsl;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use model::Language::{self, Direct3d, Glsl, Hlsl, Slang, Wgsl};

/// Shaders take these languages and numbers of blocks in turn. GLSL has three layout rules, and the
/// others one each. Lavapipe is slow on long shaders, and slangc is slow to start.
const ROUND: [(Language, usize); 16] = {
    let mut round = [(Glsl, 5); 16];
    round[2] = (Direct3d, 10);
    round[5] = (Hlsl, 5);
    round[8] = (Slang, 10);
    round[11] = (Hlsl, 5);
    round[14] = (Direct3d, 10);
    round
};

fn main() {
    println!("cargo::rerun-if-changed=generator");
    let seed = setting("PROPERTY_SEED", 0);
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let mut random = fastrand::Rng::with_seed(seed as u64);

    let mut modules = format!("pub const SEED: u64 = {seed};\n");
    for (prefix, round, blocks) in [
        ("shaders", &ROUND[..], setting("PROPERTY_BLOCKS", 190)),
        ("portable", &ROUND[..], setting("PROPERTY_WGPU_BLOCKS", 95)),
        ("wgsl", &[(Wgsl, 5)], setting("PROPERTY_WGSL_BLOCKS", 40)),
        (
            "browser_wgsl",
            &[(Wgsl, 5)],
            setting("PROPERTY_BROWSER_BLOCKS", 40),
        ),
        (
            "browser_glsl",
            &[(Glsl, 5)],
            setting("PROPERTY_BROWSER_BLOCKS", 40),
        ),
    ] {
        modules += &invent(&mut random, &folder, prefix, round, blocks);
    }
    fs::write(folder.join("invented.rs"), modules).expect("writing the Rust");
}

/// Writes the shaders, and gives their modules and a list of them.
fn invent(
    random: &mut fastrand::Rng,
    folder: &Path,
    prefix: &str,
    round: &[(Language, usize)],
    mut blocks: usize,
) -> String {
    let in_browser = prefix.starts_with("browser");
    let is_portable = in_browser || prefix == "portable";
    let (mut modules, mut list) = (String::new(), String::new());
    for (index, &(language, count)) in round.iter().cycle().enumerate() {
        if blocks == 0 {
            break;
        }
        let shader = invent::shader(random, language, count.min(blocks), is_portable, in_browser);
        blocks -= shader.blocks.len();
        let name = format!("{prefix}{index}");
        let mut file = match language {
            Glsl => format!("{name}.comp"),
            Hlsl => format!("{name}.hlsl"),
            Slang | Direct3d => format!("{name}.slang"),
            Wgsl => format!("{name}.wgsl"),
        };
        let text = match language {
            Wgsl => wgsl::shader(&shader),
            _ => source::shader(&shader),
        };
        fs::write(folder.join(&file), text).expect("writing a shader");
        if language == Direct3d {
            file = compile_for_direct3d(folder, &file);
        }
        modules += &rust::module(&name, &file, &shader);
        list += &format!("{name}::SHADER, ");
    }
    format!(
        "{modules}pub const {}: &[Shader] = &[{list}];\n",
        prefix.to_uppercase()
    )
}

fn setting(name: &str, default: usize) -> usize {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).map_or(default, |text| {
        (text.parse()).unwrap_or_else(|_| panic!("{name} is `{text}`, which is no number"))
    })
}

/// `shader!` has no option for this layout, so it gets the SPIR-V.
fn compile_for_direct3d(folder: &Path, file: &str) -> String {
    let output = format!("{file}.spv");
    let status = Command::new(env::var_os("INLAY_SLANGC").unwrap_or("slangc".into()))
        .current_dir(folder)
        .args([file, "-o", &output, "-entry", "main", "-stage", "compute"])
        .args(["-target", "spirv", "-O0", "-fvk-use-dx-layout"])
        // The views of the wire share a binding on purpose.
        .args(["-warnings-disable", "39001"])
        .status()
        .expect("running slangc, which `. scripts/setup test` provides");
    assert!(
        status.success(),
        "slangc refuses {file} in {}",
        folder.display()
    );
    output
}
