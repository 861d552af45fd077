use core::fmt;
use core::ops::BitOr;
use spirv_inlay_reflect::Stage;

/// `ORDER` and `Stages::of`, from each stage with its bit in `VkShaderStageFlags`.
macro_rules! bits {
    ($($stage:ident = $bit:literal,)*) => {
        const ORDER: &[Stage] = &[$(Stage::$stage),*];

        impl Stages {
            /// Just `stage`, or none for a stage that Vulkan does not have.
            pub const fn of(stage: Stage) -> Self {
                Self(match stage {
                    $(Stage::$stage => $bit,)*
                    _ => 0,
                })
            }
        }
    };
}

bits! {
    Vertex = 0x1,
    TessellationControl = 0x2,
    TessellationEvaluation = 0x4,
    Geometry = 0x8,
    Task = 0x40,
    Mesh = 0x80,
    Fragment = 0x10,
    Compute = 0x20,
    RayGeneration = 0x100,
    AnyHit = 0x200,
    ClosestHit = 0x400,
    Miss = 0x800,
    Intersection = 0x1000,
    Callable = 0x2000,
}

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
        (ORDER.iter().copied()).filter(move |stage| self.contains(*stage))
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
