//! Writes the shaders that the test edits. A run changes them, so each build makes them anew.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    // A file that never exists.
    println!("cargo::rerun-if-changed=always");
    let folder = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("my größe");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("value.wesl"), "const VALUE = 7001u;\r\n")?;
    let main = "var<workgroup> x: u32;\r\n@compute @workgroup_size(1) fn main() { x = super::value::VALUE; }\r\n";
    fs::write(folder.join("x.wesl"), main)
}
