//! The tests that need a current device, in one binary: a module for each topic.
//!
//! Only `scripts/test-current-sdk` runs them. On a device that lacks something they fail: none skips.

mod features;
#[cfg(feature = "wgpu")]
mod naga;
