//! Each adapter with its graphics crate, and the examples that are built on them.

mod examples;
mod on_ash;
#[cfg(feature = "vulkano")]
mod on_vulkano;
#[cfg(feature = "wgpu")]
mod on_wgpu;
mod own_data;
mod pipelines;
mod variants;
#[cfg(feature = "vulkano")]
mod vulkano_pushes;

mod clash {
    spirv_inlay::shader! { stage: "compute", src: "
        #version 450
        layout(binding = 1) buffer Target { float written; };
        layout(binding = 1) uniform Source { float read; };
        void main() { written = read; }
    " }
}

/// Asserts that `result` is an error whose message has every one of `parts`.
#[track_caller]
fn assert_refused<T, E: std::fmt::Display>(result: Result<T, E>, parts: &[&str]) {
    let Err(error) = result else {
        panic!("no error, where one with {parts:?} is expected")
    };
    let message = error.to_string();
    assert!(
        parts.iter().all(|part| message.contains(part)),
        "{parts:?} are not all in: {message}"
    );
}
