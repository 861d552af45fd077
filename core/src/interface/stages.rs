use core::fmt;
use core::ops::BitOr;
use spirv_inlay_reflect::Stage;

/// Each stage with its bit in `VkShaderStageFlags`.
const BITS: [(Stage, u32); 14] = [
    (Stage::Vertex, 0x1),
    (Stage::TessellationControl, 0x2),
    (Stage::TessellationEvaluation, 0x4),
    (Stage::Geometry, 0x8),
    (Stage::Task, 0x40),
    (Stage::Mesh, 0x80),
    (Stage::Fragment, 0x10),
    (Stage::Compute, 0x20),
    (Stage::RayGeneration, 0x100),
    (Stage::AnyHit, 0x200),
    (Stage::ClosestHit, 0x400),
    (Stage::Miss, 0x800),
    (Stage::Intersection, 0x1000),
    (Stage::Callable, 0x2000),
];

/// A set of stages.
///
/// ```
/// use spirv_inlay::{Stage, Stages};
///
/// let both = Stages::of(Stage::Vertex) | Stages::of(Stage::Fragment);
/// assert!(both.contains(Stage::Vertex));
/// assert_eq!(both.bits(), 0x11);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Stages(u32);

impl Stages {
    /// No stage.
    pub const NONE: Self = Self(0);

    /// Just `stage`, or none for a stage that Vulkan does not have.
    pub const fn of(stage: Stage) -> Self {
        each!(pair in &BITS => if pair.0 as u8 == stage as u8 { return Self(pair.1); });
        Self::NONE
    }

    /// The stages of both.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether `stage` is one of them.
    pub const fn contains(self, stage: Stage) -> bool {
        self.0 & Self::of(stage).0 != 0
    }

    /// Whether there is none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// As `VkShaderStageFlags`.
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// The stages, in pipeline order.
    pub fn iter(self) -> impl Iterator<Item = Stage> + Clone {
        BITS.into_iter()
            .filter(move |(_, bit)| self.0 & bit != 0)
            .map(|(stage, _)| stage)
    }
}

impl From<Stage> for Stages {
    fn from(stage: Stage) -> Self {
        Self::of(stage)
    }
}

impl BitOr for Stages {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl fmt::Debug for Stages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
