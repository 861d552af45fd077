//! SPIR-V files, made by `glslc`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::project::{self, work_dir};
use crate::{Result, measure, shaders};

/// Makes the module just over 4 MiB.
const HUGE_FUNCTIONS: usize = 1730;

/// The modules of the first `count` shaders.
pub fn of_set(count: usize) -> Result<Vec<PathBuf>> {
    let folder = work_dir().join("modules");
    let set = shaders::set(count);
    project::write_shaders(&folder, &set)?;
    compile(&folder, set.iter().map(|shader| &*shader.file))
}

/// A module of 4 MiB, nearly all of it code.
pub fn huge() -> Result<Vec<u8>> {
    let folder = work_dir().join("modules");
    project::write_shaders(&folder, &[])?;
    project::write(&folder.join("huge.comp"), shaders::huge(HUGE_FUNCTIONS))?;
    Ok(fs::read(&compile(&folder, ["huge.comp"].into_iter())?[0])?)
}

fn compile<'a>(
    folder: &Path,
    files: impl Iterator<Item = &'a str> + Clone,
) -> Result<Vec<PathBuf>> {
    let mut glslc = Command::new("glslc");
    glslc.current_dir(folder).arg("-c").args(files.clone());
    measure::run(glslc)?;
    Ok(files
        .map(|file| folder.join(format!("{file}.spv")))
        .collect())
}
