//! A user's crate, written under `target/bench`, and the things that a user does to it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{SystemTime, UNIX_EPOCH};

use crate::Result;
use crate::measure::{self, Cost};
use crate::shaders::{self, Shader};

/// A folder of `bench/subjects`.
#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Inlay,
    Vulkano,
    VkShaderMacros,
    WgslToWgpu,
}

impl Subject {
    pub fn name(self) -> &'static str {
        match self {
            Self::Inlay => "inlay",
            Self::Vulkano => "vulkano-shaders",
            Self::VkShaderMacros => "vk-shader-macros",
            Self::WgslToWgpu => "wgsl_to_wgpu",
        }
    }
}

pub fn repository() -> &'static Path {
    let bench = Path::new(env!("CARGO_MANIFEST_DIR"));
    bench.parent().unwrap_or(bench)
}

/// Where everything is written.
pub fn work_dir() -> PathBuf {
    repository().join("target/bench")
}

/// Cargo in `dir`, with none of the variables that would change what is measured.
pub fn cargo(dir: &Path, target_dir: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO"));
    for (name, _) in std::env::vars_os() {
        let prefixes = [
            "CARGO_PROFILE",
            "CARGO_INCREMENTAL",
            "INLAY_",
            "RUSTFLAGS",
            "RUSTC_WRAPPER",
        ];
        if prefixes
            .iter()
            .any(|prefix| name.to_string_lossy().starts_with(prefix))
        {
            command.env_remove(name);
        }
    }
    command.current_dir(dir).args(arguments);
    command.env("CARGO_TARGET_DIR", target_dir);
    command.env("CARGO_TERM_COLOR", "never");
    command
}

/// Leaves a file that is right already alone, so that cargo finds nothing to do.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == content.as_ref()) {
        return Ok(());
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    Ok(fs::write(path, content)?)
}

pub fn write_shaders(folder: &Path, set: &[Shader]) -> Result<()> {
    for (file, source) in shaders::INCLUDES {
        write(&folder.join(file), source)?;
    }
    (set.iter()).try_for_each(|shader| write(&folder.join(&shader.file), &shader.source))
}

pub fn remove(folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    Ok(())
}

pub struct Project {
    pub dir: PathBuf,
    pub target_dir: PathBuf,
}

/// Stands at the top of each module, and grows by a line with each edit.
const SCORE: &str = "pub fn score(mut score: u128) -> u128 {\n    score ^= 1;\n    score\n}\n";

impl Project {
    /// A library of two modules: `shaders`, whose text is given, and `game`, which is nearly empty.
    pub fn new(subject: Subject, variant: &str, set: &[Shader], module: &str) -> Result<Self> {
        let name = format!("{}-{variant}", subject.name());
        // As deep as the template, whose relative path to the runtime crate must hold.
        let dir = work_dir().join(&name);
        let template = repository().join("bench/subjects").join(subject.name());
        let rename = |path: PathBuf| -> Result<String> {
            Ok(fs::read_to_string(path)?.replace("\"subject\"", &format!("{name:?}")))
        };
        write(
            &dir.join("Cargo.toml"),
            rename(template.join("Cargo.toml"))?,
        )?;
        let locked = if subject == Subject::Inlay {
            repository()
        } else {
            &template
        };
        write(&dir.join("Cargo.lock"), rename(locked.join("Cargo.lock"))?)?;
        write(&dir.join("src/lib.rs"), "pub mod game;\npub mod shaders;\n")?;
        write_shaders(&dir.join("shaders"), set)?;
        let project = Self {
            dir,
            target_dir: work_dir().join("targets").join(subject.name()),
        };
        project.write_module("shaders", module)?;
        project.write_module("game", "")?;
        project.edit_rust()?;
        Ok(project)
    }

    pub fn write_module(&self, name: &str, text: &str) -> Result<()> {
        let start = if text.starts_with("pub fn score") {
            ""
        } else {
            SCORE
        };
        write(
            &self.dir.join(format!("src/{name}.rs")),
            format!("{start}{text}"),
        )
    }

    /// Replaces `old` in its manifest.
    pub fn edit_manifest(&self, old: &str, new: &str) -> Result<()> {
        let path = self.dir.join("Cargo.toml");
        write(&path, fs::read_to_string(&path)?.replace(old, new))
    }

    /// `cargo check` without rustc's incremental cache.
    pub fn check_from_scratch(&self) -> Result<Cost> {
        self.edit_rust()?;
        let mut command = self.cargo(&["check"]);
        command.env("CARGO_INCREMENTAL", "0");
        Ok(measure::run(command)?.0)
    }

    pub fn cargo(&self, arguments: &[&str]) -> Command {
        cargo(&self.dir, &self.target_dir, arguments)
    }

    pub fn check(&self) -> Result<Cost> {
        let (cost, output) = measure::run(self.cargo(&["check"]))?;
        // A crate with a build script is "compiled".
        if !output.contains("Checking") && !output.contains("Compiling") {
            return Err(format!("cargo missed the edit in {}", self.dir.display()).into());
        }
        Ok(cost)
    }

    /// Adds a line above the shaders' macros, which moves them all.
    pub fn edit_rust(&self) -> Result<()> {
        self.add_line("shaders")
    }

    /// Adds a statement to the function at the top of a module.
    pub fn add_line(&self, module: &str) -> Result<()> {
        let path = self.dir.join(format!("src/{module}.rs"));
        let line = format!("{{\n    score ^= {};\n", new_number());
        write(&path, fs::read_to_string(&path)?.replacen("{\n", &line, 1))
    }

    /// Changes a constant, to a value that no cache has seen.
    pub fn edit_shader(&self, shader: &Shader) -> Result<()> {
        let gain = format!("GAIN = {}.0", new_number() % 10_000_000);
        let path = self.dir.join("shaders").join(&shader.file);
        write(&path, shader.source.replace(shaders::GAIN, &gain))
    }

    pub fn empty_cache(&self) -> Result<()> {
        let cache = self.target_dir.join("debug/inlay-cache");
        if !cache.exists() {
            return Err(format!("there is no cache in {}", cache.display()).into());
        }
        remove(&cache)?;
        self.edit_rust()
    }
}

fn new_number() -> u128 {
    (SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default())
    .as_millis()
}
