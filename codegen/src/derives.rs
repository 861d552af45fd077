//! Sorts the paths of `derives:` into those that are derived, implemented by hand, or skipped.

use crate::tokens::{Given, Token};

/// Generated structs have these already, directly or through a blanket impl.
#[rustfmt::skip]
const IMPLEMENTED: [&str; 12] = [
    "Clone", "Copy", "Debug", "Default", "PartialEq", "Pod", "Zeroable", "AnyBitPattern", "NoUninit",
    "CheckedBitPattern", "ShaderLayout", "BufferContents",
];

#[derive(Default)]
pub(crate) struct Derives {
    /// Those that are really derived.
    pub paths: Vec<Given<String>>,
    /// The first of them that is serde's.
    pub serde: Option<Token>,
    // A derive of these would see the padding, which `PartialEq` does not.
    pub hash: bool,
    pub partial_ord: bool,
    pub ord: bool,
}

impl Derives {
    pub fn sort(paths: &[Given<String>]) -> Self {
        let mut derives = Self::default();
        for path in paths {
            let segments: Vec<&str> = path.value.split("::").map(str::trim).collect();
            match segments[segments.len() - 1] {
                name if IMPLEMENTED.contains(&name) => {}
                "Hash" => derives.hash = true,
                "PartialOrd" => derives.partial_ord = true,
                "Ord" => derives.ord = true,
                _ if derives.paths.iter().any(|known| known.value == path.value) => {}
                name => {
                    let is_in_serde = segments.iter().any(|part| part.starts_with("serde"));
                    if matches!(name, "Serialize" | "Deserialize")
                        && (segments.len() == 1 || is_in_serde)
                    {
                        derives.serde.get_or_insert(path.token);
                    }
                    derives.paths.push(path.clone());
                }
            }
        }
        derives
    }
}
