//! Hot reloading. Without the feature `reload`, only this file is compiled.

#[cfg(feature = "reload")]
mod current;
#[cfg(feature = "reload")]
mod device;
#[cfg(feature = "reload")]
mod exporters;
#[cfg(feature = "reload")]
mod files;
#[cfg(feature = "reload")]
mod refit;
#[cfg(feature = "reload")]
mod watcher;

#[cfg(feature = "reload")]
pub use exporters::Exporter;

use crate::__private::Host;
use crate::{EntryPoint, Error, Pipeline, Program};
use core::fmt;

/// A [`Pipeline`], [`Program`] or [`EntryPoint`] whose shaders follow their files.
///
/// With the feature `reload`, a saved shader is compiled on another thread, with the options of its
/// `shader!`. It is taken only if the Rust that was compiled is still right for it, and if all stages
/// link. Without the feature nothing is ever reloaded, and a `Live` is only its value.
///
/// `path:`, `bytes:` and all includes are watched; the text of `src:` is part of the Rust, and is not.
/// Put all stages of a pipeline into one `Live`, which links only those that it holds.
///
/// ```
/// use spirv_inlay::{Live, Pipeline, Program};
///
/// mod fill {
///     spirv_inlay::shader! { stage: "compute", src: "#version 450\nvoid main() {}" }
/// }
/// const FILLING: Pipeline = Pipeline::compute(Program::link(&[fill::entry::MAIN]));
///
/// # fn create(_: &Pipeline) {}
/// let mut filling = Live::new(FILLING);
/// let mut pipeline = create(&filling.get());
/// // Once in each frame:
/// match filling.poll() {
///     Ok(true) => pipeline = create(&filling.get()),
///     Ok(false) => {}
///     Err(error) => eprintln!("{error}"),
/// }
/// ```
pub struct Live<T> {
    built: T,
    #[cfg(feature = "reload")]
    current: current::Current,
}

impl<T: Reloadable> Live<T> {
    /// Starts to watch the files of `built`. One that has changed since the build is reloaded.
    pub fn new(built: T) -> Self {
        Self {
            #[cfg(feature = "reload")]
            current: current::Current::new(built.__program().__entries()),
            built,
        }
    }

    /// Whether [`get`](Self::get) now has other shaders, so that the pipeline must be made again.
    /// Keep the old one if that fails: wgpu, for one, refuses some shaders that Vulkan takes.
    /// It neither blocks nor allocates while nothing has changed.
    ///
    /// # Errors
    ///
    /// Once for each save that does not compile, does not link, or needs other Rust. The last good
    /// shaders stay.
    #[inline]
    pub fn poll(&mut self) -> Result<bool, Error> {
        #[cfg(feature = "reload")]
        return self
            .current
            .poll(self.built.__program(), self.built.__host().0);
        #[cfg(not(feature = "reload"))]
        Ok(false)
    }

    /// The last good shaders, with the specialization values that the built ones had. They change
    /// only in [`poll`](Self::poll).
    #[inline]
    pub fn get(&self) -> T::Current<'_> {
        #[cfg(feature = "reload")]
        if let Some(entries) = self.current.entries() {
            return self.built.__with(entries);
        }
        self.built.__with(self.built.__program().__entries())
    }
}

impl<T: fmt::Debug> fmt::Debug for Live<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Live").field(&self.built).finish()
    }
}

/// What a [`Live`] can hold. No other crate can implement it.
#[diagnostic::on_unimplemented(
    message = "a `Live` holds a `Pipeline`, a `Program` or an `EntryPoint`, and `{Self}` is none"
)]
pub trait Reloadable {
    /// What [`Live::get`] returns: the same type, borrowing its shaders from the [`Live`].
    type Current<'b>
    where
        Self: 'b;

    #[doc(hidden)]
    fn __program(&self) -> Program<'_>;

    #[doc(hidden)]
    fn __with<'b>(&'b self, entries: &'b [EntryPoint<'b>]) -> Self::Current<'b>;

    #[doc(hidden)]
    fn __host(&self) -> Supplied<'_>;
}

/// What the host is known to supply. No other crate can make one, which seals [`Reloadable`].
pub struct Supplied<'a>(
    #[cfg_attr(not(feature = "reload"), expect(dead_code))] Option<&'a Host<'a>>,
);

impl<Sets, Push> Reloadable for Pipeline<'_, Sets, Push> {
    type Current<'b>
        = Pipeline<'b, Sets, Push>
    where
        Self: 'b;

    #[inline]
    fn __program(&self) -> Program<'_> {
        self.program()
    }

    #[inline]
    fn __with<'b>(&'b self, entries: &'b [EntryPoint<'b>]) -> Self::Current<'b> {
        self.__with(entries)
    }

    #[inline]
    fn __host(&self) -> Supplied<'_> {
        Supplied(Some(self.__host()))
    }
}

impl Reloadable for Program<'_> {
    type Current<'b>
        = Program<'b>
    where
        Self: 'b;

    #[inline]
    fn __program(&self) -> Program<'_> {
        *self
    }

    #[inline]
    fn __with<'b>(&'b self, entries: &'b [EntryPoint<'b>]) -> Program<'b> {
        Program::__with(*self, entries)
    }

    #[inline]
    fn __host(&self) -> Supplied<'_> {
        Supplied(None)
    }
}

impl Reloadable for EntryPoint<'_> {
    type Current<'b>
        = EntryPoint<'b>
    where
        Self: 'b;

    #[inline]
    fn __program(&self) -> Program<'_> {
        self.into()
    }

    #[inline]
    fn __with<'b>(&'b self, entries: &'b [EntryPoint<'b>]) -> EntryPoint<'b> {
        entries[0]
    }

    #[inline]
    fn __host(&self) -> Supplied<'_> {
        Supplied(None)
    }
}
