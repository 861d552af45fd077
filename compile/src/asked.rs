//! What `consts`, `structs` and `header` ask about a shader's source, and the answers.

use crate::source::tokens::is_name;
use crate::{Blame, BlockLayout, Error, Request, Source};

/// What a request asks about its source.
#[derive(Clone, Debug)]
pub(crate) struct Probe {
    pub is_header: bool,
    pub constants: Vec<String>,
    pub structs: Vec<(String, BlockLayout)>,
}

impl Probe {
    /// `None` if it asks nothing.
    pub fn of(request: &Request) -> Result<Option<Self>, Error> {
        for (index, item) in request.constants.iter().enumerate() {
            let is_pattern = item.contains('*') && is_name(&item.replace('*', "_"));
            if !is_pattern && !item.split("::").all(is_name) {
                return Err(Error::new(format!("`{item}` is neither a name nor a pattern"))
                    .blaming(Blame::Constant(index))
                    .help("write a name such as `\"MAX_LIGHTS\"`, or a pattern such as `\"FLAG_*\"`"));
            }
        }
        let is_header = matches!(request.source, Source::Header(_));
        let is_needed = is_header || !request.constants.is_empty() || !request.structs.is_empty();
        Ok(is_needed.then(|| Self {
            is_header,
            constants: request.constants.clone(),
            structs: request.structs.clone(),
        }))
    }

    /// The error for a shader that is SPIR-V already.
    pub fn needs_source(&self, label: &str) -> Error {
        let (option, blame) = match (self.is_header, self.constants.is_empty()) {
            (true, _) => ("header", Blame::Source),
            (_, false) => ("consts", Blame::Constant(0)),
            _ => ("structs", Blame::Struct(0)),
        };
        Error::new(format!("`{option}` needs source for a compiler to read, and {label} is SPIR-V already"))
            .blaming(blame)
            .help("name the file that declares them with `header: \"…\"`, and give `consts` and `structs` to that")
    }
}

/// A compiler's answers about constants and structs.
#[derive(Clone, Debug, Hash)]
pub struct Probed {
    /// A module with a `DebugPrintf` for each constant, and a buffer for each struct.
    pub words: Vec<u32>,
    /// The names that were asked for. The module lacks those that the compiler refused.
    pub candidates: Vec<Candidate>,
    /// The names that follow `struct` in the source.
    pub declared_structs: Vec<String>,
}

impl Probed {
    /// The format string of a constant's `DebugPrintf` is this, and then its name.
    pub const CONSTANT: &str = "inlay constant ";

    /// The buffer whose only member is an array of the request's struct with this index.
    pub fn struct_variable(index: usize) -> String {
        format!("inlay_struct_{index}")
    }
}

/// A name that may be a constant.
#[derive(Clone, Debug, Hash)]
pub struct Candidate {
    /// The index of the name or pattern in the request.
    pub item: usize,
    /// As the shader spells it. An enum's case is `Tonemap::Reinhard`.
    pub name: String,
    /// The request has this very name.
    pub is_listed: bool,
    /// Where it is declared, in any branch of an `#if`.
    pub places: Vec<String>,
}
