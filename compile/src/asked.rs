//! The options that ask about a shader's source: `consts`, `structs` and `header`.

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
