use crate::types::layout::TypeLayout;
use core::fmt;
use core::ops::Range;

/// A push-constant block, as generated code describes it.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct PushInfo {
    pub name: &'static str,
    pub range: Range<u32>,
    pub block: TypeLayout,
    /// False if only the entry point's interface list names it.
    pub is_referenced: bool,
}

/// The push-constant block of an entry point.
#[derive(Clone, Copy)]
pub struct PushConstants<'a>(pub(crate) &'a PushInfo);

impl<'a> PushConstants<'a> {
    /// The name of the block's struct.
    pub const fn name(&self) -> &'a str {
        self.0.name
    }

    /// The bytes that it occupies. Both ends are multiples of 4.
    pub const fn range(&self) -> Range<u32> {
        self.0.range.start..self.0.range.end
    }

    /// The start of [`range`](Self::range).
    pub const fn offset(&self) -> u32 {
        self.0.range.start
    }

    /// The length of [`range`](Self::range).
    pub const fn size(&self) -> u32 {
        self.0.range.end - self.0.range.start
    }
}

impl fmt::Debug for PushConstants<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PushConstants")
            .field("name", &self.name())
            .field("range", &self.range())
            .finish()
    }
}
