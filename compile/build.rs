//! Decides whether the built-in glslang is linked.

use std::env::var_os;

fn main() {
    println!("cargo::rustc-check-cfg=cfg(built_in_glslang)");
    println!("cargo::rerun-if-env-changed=DOCS_RS");
    // shaderc holds another glslang under the same symbol names, so only one can be linked.
    let clashes = var_os("CARGO_FEATURE_SHADERC").is_some();
    // On docs.rs, glslang-sys builds no library, and a macro that called it could not be loaded.
    let unbuilt = var_os("DOCS_RS").is_some();
    if var_os("CARGO_FEATURE_GLSLANG").is_some() && !clashes && !unbuilt {
        println!("cargo::rustc-cfg=built_in_glslang");
    }
}
