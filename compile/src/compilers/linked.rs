//! The version of a compiler that is linked into this process.

use std::any::TypeId;
use std::ffi::c_void;

use crate::source::bundle::Bundle;

/// Tells one build of a library from another. None of them reports a version that
/// changes with its code.
///
/// The id of `T`, a type of the bindings, changes with their version. The file that holds
/// `function` changes when a shared library is updated, or a static one is linked anew.
pub(crate) fn version<T: 'static>(function: *const c_void) -> String {
    format!(
        "{:?} {:?}",
        TypeId::of::<(T, Bundle)>(),
        file_stamp(function)
    )
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn file_stamp(function: *const c_void) -> Option<String> {
    use std::ffi::{CStr, OsStr, c_char, c_int};
    use std::os::unix::ffi::OsStrExt;

    #[repr(C)]
    struct Info {
        file_name: *const c_char,
        others: [*const c_void; 3],
    }
    unsafe extern "C" {
        fn dladdr(address: *const c_void, info: *mut Info) -> c_int;
    }

    let mut info = Info {
        file_name: std::ptr::null(),
        others: [std::ptr::null(); 3],
    };
    // SAFETY: on both systems `Dl_info` is four pointers, the file's name first, so `info` can
    // take it. The address is only compared, never read.
    if unsafe { dladdr(function, &mut info) } == 0 || info.file_name.is_null() {
        return None;
    }
    // SAFETY: the name is not null. It is a C string that lives while its library is loaded, and
    // this code links to that library.
    let name = unsafe { CStr::from_ptr(info.file_name) };
    Some(crate::disk::stamp(
        OsStr::from_bytes(name.to_bytes()).as_ref(),
    ))
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn file_stamp(_function: *const c_void) -> Option<String> {
    // The SDK's folder is named after its version, and a change to it rebuilds this crate.
    option_env!("VULKAN_SDK").map(String::from)
}
