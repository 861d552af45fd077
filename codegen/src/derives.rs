//! Sorts the paths of `derives:` by what the expansion does about each.

/// Generated structs have these already, directly or through a blanket impl.
#[rustfmt::skip]
const IMPLEMENTED: [&str; 12] = [
    "Clone", "Copy", "Debug", "Default", "PartialEq", "Pod", "Zeroable", "AnyBitPattern", "NoUninit",
    "CheckedBitPattern", "ShaderLayout", "BufferContents",
];

#[derive(Default)]
pub(crate) struct Derives {
    /// Those that are really derived.
    pub paths: Vec<syn::Path>,
    /// The first of them that is serde's.
    pub serde: Option<syn::Path>,
    // A derive of these would see the padding, which `PartialEq` does not.
    pub hash: bool,
    pub partial_ord: bool,
    pub ord: bool,
}

impl Derives {
    pub fn sort(paths: &[syn::Path]) -> Self {
        let name_of = |path: &syn::Path| {
            path.segments
                .last()
                .map(|last| last.ident.to_string())
                .unwrap_or_default()
        };
        let spelled = |path: &syn::Path| quote::quote!(#path).to_string();
        let mut derives = Self::default();
        for path in paths {
            match &*name_of(path) {
                name if IMPLEMENTED.contains(&name) => {}
                "Hash" => derives.hash = true,
                "PartialOrd" => derives.partial_ord = true,
                "Ord" => derives.ord = true,
                _ if derives
                    .paths
                    .iter()
                    .any(|known| spelled(known) == spelled(path)) => {}
                name => {
                    let is_serde = matches!(name, "Serialize" | "Deserialize")
                        && (path.segments.len() == 1
                            || path
                                .segments
                                .iter()
                                .any(|part| part.ident.to_string().starts_with("serde")));
                    if is_serde {
                        derives.serde.get_or_insert_with(|| path.clone());
                    }
                    derives.paths.push(path.clone());
                }
            }
        }
        derives
    }
}
