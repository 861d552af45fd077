//! The version of a compiler that is linked into this process.

use std::any::TypeId;
use std::ffi::c_void;

use crate::disk;
use crate::source::bundle::Bundle;

/// Tells one build of a library from another. None of them reports a version that
/// changes with its code.
///
/// The id of `T`, a type of the bindings, changes with their version. The file that holds
/// `function` changes when a shared library is updated, or a static one is linked anew.
pub(crate) fn version<T: 'static>(function: *const c_void) -> String {
    // The SDK's folder is named after its version, and a change to it rebuilds this crate.
    let stamp = (disk::file_of_code(function).map(|file| disk::stamp(&file)))
        .or_else(|| option_env!("VULKAN_SDK").map(String::from));
    format!("{:?} {stamp:?}", TypeId::of::<(T, Bundle)>())
}
