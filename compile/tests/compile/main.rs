//! The crate as the macro uses it. A test that takes a compiler runs with each one at hand: the
//! linked one, and the programs that the features `test-glslc` and `test-slangc` promise.

#[cfg(any(feature = "shaderc", feature = "test-glslc"))]
mod assembly;
mod binaries;
mod cache;
mod choice;
mod diagnostics;
mod glsl;
mod guards;
#[cfg(any(feature = "shaderc", feature = "test-glslc", feature = "test-slangc"))]
mod hlsl;
mod lookup;
#[cfg(feature = "test-glslc")]
mod preprocessor;
mod probes;
mod project;
mod saved_files;
#[cfg(feature = "test-slangc")]
mod slang;
mod stages;
mod store;
#[cfg(feature = "test-validity")]
mod validity;
mod wesl;
mod wgsl;
#[cfg(windows)]
mod windows;
mod words;
