use super::{Element, Pack, Unaligned};
use bytemuck::{Pod, Zeroable};
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

/// The address of a `T` in device memory: a `buffer_reference` of GLSL, a pointer of Slang.
///
/// Wherever its block is compared with a shader's, so is `T`, to any depth. A `u64` and a
/// `DeviceAddress<()>` fit any address. A struct that points to an array of itself needs a newtype
/// around that array, or rustc reports a cycle.
///
/// It is aligned to 4 bytes, so that it never forces padding on a push-constant block.
///
/// ```
/// let address = spirv_inlay::DeviceAddress::<f32>::new(0x1000);
/// assert_eq!(address.get(), 4096);
/// ```
#[repr(C, packed(4))]
pub struct DeviceAddress<T = ()> {
    address: u64,
    target: PhantomData<fn() -> T>,
}

impl<T> DeviceAddress<T> {
    /// The address 0.
    pub const NULL: Self = Self::new(0);

    /// Takes an address such as `vkGetBufferDeviceAddress` gives.
    #[inline]
    pub const fn new(address: u64) -> Self {
        Self {
            address,
            target: PhantomData,
        }
    }

    /// The number.
    #[inline]
    pub const fn get(self) -> u64 {
        self.address
    }

    /// The address `count` whole `T`s further on, as in a slice of them.
    ///
    /// ```
    /// let points = spirv_inlay::DeviceAddress::<[f32; 2]>::new(0x1000);
    /// assert_eq!((points.add(3).get(), points.offset(-1).get()), (0x1018, 0xff8));
    /// ```
    #[inline]
    #[must_use]
    pub const fn add(self, count: usize) -> Self {
        self.offset(count as isize)
    }

    /// Like [`add`](Self::add), in either direction. Addresses wrap, as they do on the device.
    #[inline]
    #[must_use]
    pub const fn offset(self, count: isize) -> Self {
        const {
            assert!(
                size_of::<T>() != 0,
                "the target has no size to step by: use `element` or `byte_add`"
            )
        };
        self.byte_offset((count as i64).wrapping_mul(size_of::<T>() as i64))
    }

    /// The address so many bytes further on.
    #[inline]
    #[must_use]
    pub const fn byte_add(self, bytes: u64) -> Self {
        Self::new(self.address.wrapping_add(bytes))
    }

    /// Like [`byte_add`](Self::byte_add), in either direction.
    #[inline]
    #[must_use]
    pub const fn byte_offset(self, bytes: i64) -> Self {
        Self::new(self.address.wrapping_add_signed(bytes))
    }

    /// The same address, with another target. Nothing is checked: prefer [`convert`](Self::convert).
    pub const fn cast<U>(self) -> DeviceAddress<U> {
        DeviceAddress::new(self.address)
    }
}

/// A generated struct that a shader reaches through an address.
pub trait AddressTarget {
    /// What the address must be a multiple of: the largest alignment that the shader's accesses
    /// claim. That is GLSL's `buffer_reference_align`, or less where the code needs less.
    const ALIGNMENT: u64;
}

// SAFETY: its only bytes are a `u64`.
unsafe impl<T> Zeroable for DeviceAddress<T> {}
// SAFETY: its only bytes are a `u64`.
unsafe impl<T: 'static> Pod for DeviceAddress<T> {}
// SAFETY: it is `Pod`, and `packed(4)` bounds its alignment.
unsafe impl<T: 'static> Element for DeviceAddress<T> {
    type Slot = [u8; 4];
}

impl<T> From<u64> for DeviceAddress<T> {
    fn from(address: u64) -> Self {
        Self::new(address)
    }
}

impl<T> From<DeviceAddress<T>> for u64 {
    fn from(address: DeviceAddress<T>) -> Self {
        address.get()
    }
}

impl<T> Pack<u64> for DeviceAddress<T> {
    #[inline]
    fn pack(address: u64) -> Self {
        Self::new(address)
    }
}

impl<T> Pack<Self> for DeviceAddress<T> {
    #[inline]
    fn pack(address: Self) -> Self {
        address
    }
}

impl<T: 'static> Pack<Unaligned<Self>> for DeviceAddress<T> {
    #[inline]
    fn pack(address: Unaligned<Self>) -> Self {
        address.get()
    }
}

// Derives would ask each of these traits of `T` too.

impl<T> Clone for DeviceAddress<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for DeviceAddress<T> {}

impl<T> Default for DeviceAddress<T> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<T> PartialEq for DeviceAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<T> Eq for DeviceAddress<T> {}

impl<T> PartialOrd for DeviceAddress<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for DeviceAddress<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.get().cmp(&other.get())
    }
}

impl<T> Hash for DeviceAddress<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.get().hash(state);
    }
}

impl<T> fmt::Debug for DeviceAddress<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#x}", self.get())
    }
}
