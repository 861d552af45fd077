//! Field types serialize as the plain values that they stand for, without their gaps.

use super::{Array, Component, DeviceAddress, Element, F16, Matrix, MatrixStorage};
use super::{Padded, TightArray, Unaligned};
use bytemuck::Zeroable;
use core::fmt;
use core::marker::PhantomData;
use serde::de::{Error, SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Serializes `$ty` as the `$plain` that `$to` and `$from` convert it to and from.
macro_rules! as_plain {
    ([$($generics:tt)*] $ty:ty, $plain:ty, $to:expr, $from:expr) => {
        impl<$($generics)*> Serialize for $ty where $plain: Serialize {
            fn serialize<Out: Serializer>(&self, serializer: Out) -> Result<Out::Ok, Out::Error> {
                $to(*self).serialize(serializer)
            }
        }

        impl<'de, $($generics)*> Deserialize<'de> for $ty where $plain: Deserialize<'de> {
            fn deserialize<In: Deserializer<'de>>(deserializer: In) -> Result<Self, In::Error> {
                <$plain>::deserialize(deserializer).map($from)
            }
        }
    };
}

as_plain!([] F16, f32, F16::to_f32, F16::from_f32);
as_plain!([T] DeviceAddress<T>, u64, Self::get, Self::new);
as_plain!([T: Element] Unaligned<T>, T, Self::get, Self::new);
as_plain!([T: Element, const GAP: usize] Padded<T, GAP>, T, Self::get, Self::new);
as_plain!(
    [T: Component, const R: usize, const C: usize, S: MatrixStorage] Matrix<T, R, C, S>,
    [[T; R]; C],
    |matrix: Self| matrix.to_cols(),
    Self::from_cols
);

fn serialize_all<'a, T: Serialize + 'a, S: Serializer>(
    values: impl IntoIterator<Item = &'a T>,
    len: usize,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut tuple = serializer.serialize_tuple(len)?;
    for value in values {
        tuple.serialize_element(value)?;
    }
    tuple.end()
}

/// Fills an `A`, which has this many `T`s.
struct Fill<A, T>(usize, PhantomData<(A, T)>);

impl<'de, A: Zeroable, T: Deserialize<'de>> Visitor<'de> for Fill<A, T>
where
    for<'a> &'a mut A: IntoIterator<Item = &'a mut T>,
{
    type Value = A;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an array of length {}", self.0)
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut values: S) -> Result<A, S::Error> {
        let mut array = A::zeroed();
        for (index, slot) in (&mut array).into_iter().enumerate() {
            *slot = values
                .next_element()?
                .ok_or_else(|| Error::invalid_length(index, &self))?;
        }
        Ok(array)
    }
}

macro_rules! as_tuple {
    ($ty:ty $(, $head:ident)?) => {
        impl<T: Element + Serialize, const N: usize, const GAP: usize $(, const $head: usize)?> Serialize for $ty {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serialize_all(self, N, serializer)
            }
        }

        impl<'de, T: Element + Deserialize<'de>, const N: usize, const GAP: usize $(, const $head: usize)?>
            Deserialize<'de> for $ty
        {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_tuple(N, Fill::<Self, T>(N, PhantomData))
            }
        }
    };
}

as_tuple!(Array<T, N, GAP>);
as_tuple!(TightArray<T, N, GAP, HEAD>, HEAD);

/// A `[T; N]` that serializes at any length; serde's own impls end at 32.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Long<T, const N: usize>([T; N]);

// SAFETY: transparent over an array of `Zeroable`.
unsafe impl<T: Zeroable, const N: usize> Zeroable for Long<T, N> {}
// SAFETY: transparent over an array of `Pod`.
unsafe impl<T: bytemuck::Pod, const N: usize> bytemuck::Pod for Long<T, N> {}
// SAFETY: transparent over an array of `Element`.
unsafe impl<T: Element, const N: usize> Element for Long<T, N> {
    type Slot = T::Slot;
}

impl<T: Serialize, const N: usize> Serialize for Long<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_all(&self.0, N, serializer)
    }
}

impl<'de, T: Deserialize<'de> + Zeroable, const N: usize> Deserialize<'de> for Long<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_tuple(N, Fill::<[T; N], T>(N, PhantomData))
            .map(Self)
    }
}

/// Serializes a field as `Twin`: its own type, with [`Long`] for each array.
pub fn serialize_as<Twin: bytemuck::Pod + Serialize, Field: bytemuck::Pod, S: Serializer>(
    field: &Field,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    bytemuck::cast_ref::<Field, Twin>(field).serialize(serializer)
}

/// The reverse of [`serialize_as`].
pub fn deserialize_as<'de, Twin, Field, D>(deserializer: D) -> Result<Field, D::Error>
where
    Twin: bytemuck::Pod + Deserialize<'de>,
    Field: bytemuck::Pod,
    D: Deserializer<'de>,
{
    Twin::deserialize(deserializer).map(bytemuck::cast)
}
