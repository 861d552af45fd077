//! Copies the shaders that the tests edit. A run changes the copies, so each build makes them anew.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let copies = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::remove_dir_all(&copies)?;
    copy(Path::new("shaders"), &copies)?;
    copy(Path::new("../../../shaders/live"), &copies.join("example"))?;
    // A file that never exists.
    println!("cargo::rerun-if-changed=always");
    Ok(())
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        match entry.file_type()?.is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name()))?,
            false => _ = fs::copy(entry.path(), to.join(entry.file_name()))?,
        }
    }
    Ok(())
}
