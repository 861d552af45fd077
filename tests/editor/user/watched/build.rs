use std::{env, fs, time::UNIX_EPOCH};

fn main() {
    println!("cargo::rerun-if-changed=shaders");
    // Under a new name, the macro is new to the editor.
    let name = format!("shader_{}", UNIX_EPOCH.elapsed().unwrap().as_nanos());
    let code = format!(
        "use spirv_inlay::shader as {name};
         macro_rules! shader {{ ($($all:tt)*) => {{ crate::{name}! {{ $($all)* }} }} }}"
    );
    fs::write(env::var("OUT_DIR").unwrap() + "/shader.rs", code).unwrap();
}
