//! A SPIR-V module with its reflected interface.

use spirv_inlay_compile::{Compiled, Language, Wgsl};
use spirv_inlay_reflect::{self as reflect, Interface};

use crate::dialect::Dialect;
use crate::probed::{Constant, ListedStruct};
use crate::text::printable;
use crate::tokens::Token;
use crate::variants::Merged;

pub(crate) struct Shader {
    /// For messages and docs.
    pub label: String,
    /// Its `path`, `src`, `bytes` or `header`.
    pub token: Token,
    pub words: Vec<u32>,
    pub interface: Interface,
    pub dialect: Dialect,
    /// Its source is HLSL, which several compilers take. slangc's module does not say so.
    pub is_hlsl: bool,
    /// Its file alone does not tell it from other shaders, so messages also name its module.
    pub is_named_by_module: bool,
    /// For a header, which has no module: the names of the structs that it declares.
    pub header: Option<Vec<String>>,
    /// `None` without `consts:`.
    pub constants: Option<Vec<Constant>>,
    pub listed: Vec<ListedStruct>,
    /// For WGSL source.
    pub wgsl: Option<Wgsl>,
    /// With the feature `reload`: how a running program compiles it again.
    pub recipe: Option<String>,
    /// With `variants:`. The other fields then describe the union of them all, and `words` is empty.
    pub variants: Option<Merged>,
}

/// What a module asks of a device.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Needs {
    pub capabilities: Vec<reflect::Capability>,
    pub extensions: Vec<String>,
    pub scalar_layout: bool,
    pub uniform_standard_layout: bool,
    /// naga's capabilities, for WGSL.
    pub of_naga: Vec<String>,
}

impl Shader {
    /// The name of the resource's variable, or else of its block.
    pub fn resource_name<'a>(&'a self, resource: &'a reflect::Resource) -> Option<&'a str> {
        let block = resource.block.and_then(|ty| match &self.interface[ty] {
            reflect::Type::Struct(block) => block.name.as_deref(),
            _ => None,
        });
        resource.name.as_deref().or(block)
    }

    /// The error is a message for the user.
    pub fn new(compiled: &Compiled, strips: bool, token: Token) -> Result<Self, String> {
        let label = printable(&compiled.label);
        let unusable = |error: reflect::Error| unusable(&label, &error);
        let mut interface = reflect::reflect(&compiled.words).map_err(unusable)?;
        let lists_unused = interface.entry_points.iter().any(|entry| {
            entry.resources.iter().any(|used| !used.is_referenced)
                || (entry.push_block.is_some() && !entry.references_push_block)
        });
        // Names and structs come from the unoptimized build, device requirements from the shipped one.
        if let Some(reference) = &compiled.reference {
            let reference = reflect::reflect(reference).map_err(unusable)?;
            let shipped = std::mem::replace(&mut interface, reference);
            (interface.capabilities, interface.extensions) =
                (shipped.capabilities, shipped.extensions);
            interface.needs_scalar_layout = shipped.needs_scalar_layout;
            interface.needs_uniform_standard_layout = shipped.needs_uniform_standard_layout;
        }
        if let Some(wgsl) = &compiled.wgsl {
            crate::wgsl::restore(&mut interface, wgsl);
        }
        let mut words = compiled.words.clone();
        // Vulkan wants all that an entry point lists in the layout, and from SPIR-V 1.4 glslang lists everything.
        if lists_unused {
            words = reflect::unlist_unused(&words).map_err(unusable)?;
        }
        if strips {
            words = reflect::strip(&words).map_err(unusable)?;
        }
        let Some(dialect) = Dialect::of(compiled.language, &interface) else {
            return Err(format!(
                "{label} says that it comes from another language than `lang` does, and its matrices would be transposed\n\
                 help: remove `lang`, or give this shader its own"
            ));
        };
        Ok(Self {
            label,
            token,
            words,
            interface,
            dialect,
            is_hlsl: compiled.language == Some(Language::Hlsl),
            is_named_by_module: false,
            header: None,
            constants: None,
            listed: Vec::new(),
            wgsl: compiled.wgsl.clone(),
            recipe: None,
            variants: None,
        })
    }

    pub fn needs(&self) -> Needs {
        let interface = &self.interface;
        Needs {
            capabilities: interface.capabilities.clone(),
            extensions: interface.extensions.clone(),
            scalar_layout: interface.needs_scalar_layout,
            uniform_standard_layout: interface.needs_uniform_standard_layout,
            of_naga: self
                .wgsl
                .iter()
                .flat_map(|it| it.capabilities.clone())
                .collect(),
        }
    }

    /// A warning for each block that the code steps a pointer over by an unknown stride.
    pub fn stride_warnings(&self) -> impl Iterator<Item = String> {
        let unknown = self
            .interface
            .pointees
            .iter()
            .filter(|pointee| pointee.has_unknown_stride);
        unknown.map(|pointee| {
            let name = match &self.interface[pointee.ty] {
                reflect::Type::Struct(block) => printable(block.name.as_deref().unwrap_or("a block")),
                _ => "a block".to_owned(),
            };
            format!(
                "{} steps a pointer to `{name}` by its size rounded up to `buffer_reference_align`, which the module \
                 does not show, so a slice of the generated struct may have another stride\n\
                 help: pad the block to a multiple of 16 bytes, or point to a block that holds a runtime array",
                self.label
            )
        })
    }
}

pub(crate) fn unusable(label: &str, error: &reflect::Error) -> String {
    let words: Vec<String> = error
        .to_string()
        .split(' ')
        .take(200)
        .map(printable)
        .collect();
    format!("{label} cannot be used: {}", words.join(" "))
}
