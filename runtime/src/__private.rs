//! The items that only expansions use. It is not part of the API, and changes with any release.

pub use spirv_inlay_core::expansion::*;
pub use spirv_inlay_macros::{pack, shader};

/// For `EntryPoint::translator`.
pub const TRANSLATORS: &[Translator] = &[
    #[cfg(all(target_family = "wasm", feature = "wgpu-30"))]
    core::panic::AssertUnwindSafe(&crate::wgpu_30::TRANSLATOR),
    #[cfg(all(target_family = "wasm", feature = "wgpu-31"))]
    core::panic::AssertUnwindSafe(&crate::wgpu_31::TRANSLATOR),
];

// Cargo builds the macros once, with the features of all their users. `off` drops the recipe for
// reloading again for a user whose own copy of this crate lacks `reload`, as a build script's may.
#[cfg(feature = "reload")]
mod on {
    pub use crate::live::Exporter;
    pub use inventory::submit;

    /// The base of a `ModuleInfo`.
    #[doc(hidden)]
    #[macro_export]
    macro_rules! __reloadable {
        ($recipe:literal) => {
            $crate::__private::ModuleInfo {
                recipe: $recipe,
                ..$crate::__private::ModuleInfo::EMPTY
            }
        };
    }

    /// Registers a shader or header whose constants or structs Rust may pass to other shaders.
    #[doc(hidden)]
    #[macro_export]
    macro_rules! __exporter {
        ($recipe:literal) => {
            $crate::__private::submit!($crate::__private::Exporter($recipe));
        };
    }
}

#[cfg(not(feature = "reload"))]
mod off {
    #[doc(hidden)]
    #[macro_export]
    macro_rules! __reloadable {
        ($recipe:literal) => {
            $crate::__private::ModuleInfo::EMPTY
        };
    }

    #[doc(hidden)]
    #[macro_export]
    macro_rules! __exporter {
        ($recipe:literal) => {};
    }
}

pub use crate::{__exporter as exporter, __reloadable as reloadable};
#[cfg(feature = "reload")]
pub use on::*;
