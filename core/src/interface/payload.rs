use spirv_inlay_reflect::PayloadKind;

/// A task payload, a ray payload or callable data, as generated code describes it.
#[derive(Debug)]
#[doc(hidden)]
pub struct PayloadInfo {
    pub kind: PayloadKind,
    /// Its members, as the shader's language spells them.
    pub text: &'static str,
    /// A hash of its members' types, in order. Vulkan matches payloads by these alone.
    pub types: u64,
    /// Hashes of its members' names: in order, and sorted.
    pub names: [u64; 2],
}

impl PayloadInfo {
    /// Whether both have the same members' names, but in another order.
    pub(crate) const fn is_reordering_of(&self, other: &Self) -> bool {
        self.names[0] != other.names[0] && self.names[1] == other.names[1]
    }
}
