use super::F16;

/// A field type that `pack!` can make from a `T`.
///
/// Implement it to pass a type of your own:
///
/// ```
/// use spirv_inlay::Pack;
///
/// struct Rgb(u8, u8, u8);
///
/// impl Pack<Rgb> for [f32; 3] {
///     fn pack(Rgb(r, g, b): Rgb) -> Self {
///         [r, g, b].map(|channel| f32::from(channel) / 255.0)
///     }
/// }
///
/// assert_eq!(<[f32; 3]>::pack(Rgb(255, 0, 0)), [1.0, 0.0, 0.0]);
/// ```
#[diagnostic::on_unimplemented(message = "`{T}` does not convert to the field type `{Self}`")]
pub trait Pack<T>: Sized {
    /// Converts `value`.
    fn pack(value: T) -> Self;
}

// One impl for each type, since `impl<T> Pack<T> for T` would overlap with the one for arrays.
macro_rules! conversions {
    ($($from:ty => $to:ty),*) => {$(
        impl Pack<$from> for $to {
            #[inline]
            fn pack(value: $from) -> Self {
                value.into()
            }
        }
    )*};
}

conversions!(i8 => i8, i16 => i16, i32 => i32, i64 => i64);
conversions!(u8 => u8, u16 => u16, u32 => u32, u64 => u64);
// A shader's `bool` is a `uint` in memory, but Slang makes it an `int`.
conversions!(bool => u32, bool => i32);
conversions!(F16 => F16, f32 => F16, f32 => f32, f64 => f64);

impl<T: Pack<S>, S, const N: usize> Pack<[S; N]> for [T; N] {
    #[inline]
    fn pack(values: [S; N]) -> Self {
        values.map(T::pack)
    }
}

#[cfg(test)]
mod tests {
    use super::Pack;

    #[test]
    fn a_bool_fills_either_integer() {
        assert_eq!(<[u32; 2]>::pack([true, false]), [1, 0]);
        assert_eq!(<[i32; 2]>::pack([true, false]), [1, 0]);
    }
}
