use core::fmt;

/// A `&'static T` that rustc does not follow. It validates all that a constant refers to, for each
/// constant again, but stops at a raw pointer.
#[doc(hidden)]
pub struct Shallow<T: ?Sized + 'static>(*const T);

// SAFETY: It is a `&'static T`, which is `Sync` and `Send` on this condition.
unsafe impl<T: ?Sized + Sync> Sync for Shallow<T> {}
// SAFETY: As for `Sync`.
unsafe impl<T: ?Sized + Sync> Send for Shallow<T> {}

impl<T: ?Sized> Shallow<T> {
    pub const fn new(target: &'static T) -> Self {
        Self(target)
    }

    pub const fn get(self) -> &'static T {
        // SAFETY: Only `new` makes one, from such a reference.
        unsafe { &*self.0 }
    }
}

impl<T: ?Sized> Clone for Shallow<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Shallow<T> {}

/// Without the target, which may lead back here.
impl<T: ?Sized> fmt::Debug for Shallow<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
