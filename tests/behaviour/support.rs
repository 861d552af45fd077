//! What the modules of this test share.

/// A module for each named file of `cases/`.
macro_rules! cases {
    ($($name:ident: $path:literal,)*) => {$(
        mod $name {
            spirv_inlay::shader! { path: $path, vulkan_version: "1.2" }
        }
    )*};
}

/// Asserts the offsets of a struct's fields, and its size.
macro_rules! assert_layout {
    ($ty:ty { $($($field:ident).+: $offset:expr),* $(,)? } = $size:expr) => {{
        $(assert_eq!(core::mem::offset_of!($ty, $($field).+), $offset, stringify!($($field).+));)*
        assert_eq!(size_of::<$ty>(), $size, "size of {}", stringify!($ty));
    }};
}

/// The byte at which `part` lies in `whole`.
pub fn offset_in<W, P>(whole: &W, part: &P) -> usize {
    std::ptr::from_ref(part).addr() - std::ptr::from_ref(whole).addr()
}

pub fn floats(bytes: &[u8]) -> Vec<f32> {
    bytemuck::pod_collect_to_vec(bytes)
}
