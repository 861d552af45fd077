//! Checks that a page runs. `tests/device/tests/browser/` starts them, and a panic fails one.

#[cfg(target_family = "wasm")]
mod checks;
#[cfg(target_family = "wasm")]
mod gpu;

fn main() {
    #[cfg(target_family = "wasm")]
    console_error_panic_hook::set_once();
}
