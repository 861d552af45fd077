//! A SPIR-V module with its reflected interface.

use spirv_inlay_compile::Compiled;
use spirv_inlay_reflect::{self as reflect, Interface};

use crate::dialect::Dialect;
use crate::text::printable;
use crate::tokens::Token;

pub(crate) struct Shader {
    /// For messages and docs.
    pub label: String,
    /// Its `path`, `src` or `bytes`.
    pub token: Token,
    pub words: Vec<u32>,
    pub interface: Interface,
    pub dialect: Dialect,
}

impl Shader {
    /// The error is a message for the user.
    pub fn new(compiled: Compiled, strips: bool, token: Token) -> Result<Self, String> {
        let label = printable(&compiled.label);
        let unusable = |error: reflect::Error| {
            let line: Vec<String> = error
                .to_string()
                .split(' ')
                .take(200)
                .map(printable)
                .collect();
            format!("{label} cannot be used: {}", line.join(" "))
        };
        let mut interface = reflect::reflect(&compiled.words).map_err(unusable)?;
        // Names and structs come from the unoptimized build, device requirements from the shipped one.
        if let Some(reference) = &compiled.reference {
            let reference = reflect::reflect(reference).map_err(unusable)?;
            let shipped = std::mem::replace(&mut interface, reference);
            (interface.capabilities, interface.extensions) =
                (shipped.capabilities, shipped.extensions);
        }
        let words = match strips {
            true => reflect::strip(&compiled.words).map_err(unusable)?,
            false => compiled.words,
        };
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
        })
    }
}
