//! The types of other crates: as fields, as values for `pack!`, and in checked structs.
//!
//! Each library converts to and from arrays and [`Matrix`](crate::Matrix) alone. Its types take
//! whatever those take, so every library reaches every other.
// Which of these are used depends on the features.
#![allow(unused_macros, clippy::duplicate_mod)]

/// Lets a library's `$ty` be a field: it takes all that `$plain` takes, and may be padded.
///
/// The caller vouches that `$ty` is `repr(C)` and made of numbers, with no padding.
macro_rules! field_type {
    ([$($generics:tt)*] $ty:ty, $plain:ty, $slot:ty) => {
        // SAFETY: the macro's caller vouches for the bytes, and names a slot as long as the alignment.
        unsafe impl<$($generics)*> $crate::Element for $ty {
            type Slot = $slot;
        }

        impl<Source, $($generics)*> $crate::Pack<Source> for $ty
        where
            $plain: $crate::Pack<Source>,
        {
            #[inline]
            fn pack(value: Source) -> Self {
                <$plain as $crate::Pack<Source>>::pack(value).into()
            }
        }
    };
}

/// Lets `pack!` take a library's `$ty` for the array `$array`, which it converts into.
macro_rules! packs_as_array {
    ([$($generics:tt)*] $ty:ty, $array:ty) => {
        impl<$($generics)*> $crate::Pack<$ty> for $array {
            #[inline]
            fn pack(vector: $ty) -> Self {
                vector.into()
            }
        }
    };
}

/// Converts between a library's `$ty` and a `Matrix` of any storage.
macro_rules! converts_as_matrix {
    ([$($generics:tt)*] $ty:ty, $scalar:ty, $rows:tt, $cols:tt, $to_matrix:expr, $from_matrix:expr) => {
        impl<S: $crate::MatrixStorage, $($generics)*> From<$ty> for $crate::Matrix<$scalar, $rows, $cols, S> {
            #[inline]
            fn from(matrix: $ty) -> Self {
                $to_matrix(matrix)
            }
        }

        impl<S: $crate::MatrixStorage, $($generics)*> From<$crate::Matrix<$scalar, $rows, $cols, S>> for $ty {
            #[inline]
            fn from(matrix: $crate::Matrix<$scalar, $rows, $cols, S>) -> Self {
                $from_matrix(matrix)
            }
        }

        impl<S: $crate::MatrixStorage, $($generics)*> $crate::Pack<$ty> for $crate::Matrix<$scalar, $rows, $cols, S> {
            #[inline]
            fn pack(matrix: $ty) -> Self {
                matrix.into()
            }
        }
    };
}

#[cfg(feature = "half")]
mod half;
#[cfg(feature = "mint")]
mod mint;

macro_rules! since_glam_0_31 {
    ($($items:tt)*) => { $($items)* };
}

// One source for each library, beside each of its versions.
#[cfg(feature = "glam-0_30")]
#[path = "."]
mod glam_0_30 {
    use ::glam_0_30 as library;
    macro_rules! since_glam_0_31 {
        ($($items:tt)*) => {};
    }
    mod glam;
}
#[cfg(feature = "glam-0_31")]
#[path = "."]
mod glam_0_31 {
    use ::glam_0_31 as library;
    mod glam;
}
#[cfg(feature = "glam-0_32")]
#[path = "."]
mod glam_0_32 {
    use ::glam_0_32 as library;
    mod glam;
}
#[cfg(feature = "glam-0_33")]
#[path = "."]
mod glam_0_33 {
    use ::glam_0_33 as library;
    mod glam;
}
#[cfg(feature = "glam-0_34")]
#[path = "."]
mod glam_0_34 {
    use ::glam_0_34 as library;
    mod glam;
}
#[cfg(feature = "nalgebra-0_34")]
#[path = "."]
mod nalgebra_0_34 {
    use ::nalgebra_0_34 as library;
    mod nalgebra;
}
#[cfg(feature = "nalgebra-0_35")]
#[path = "."]
mod nalgebra_0_35 {
    use ::nalgebra_0_35 as library;
    mod nalgebra;
}
