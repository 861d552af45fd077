//! The services of the procedural macro, which an ordinary library cannot call itself.

use std::ffi::OsString;
use std::path::PathBuf;

use proc_macro2::{Span, TokenStream};
use spirv_inlay_compile::Environment;

/// The compiler that is expanding `shader!`.
pub struct Host {
    /// For compiling shaders.
    pub environment: Environment,
    /// The features of the runtime crate that matter here: the math libraries, `serde` and `reload`.
    pub features: Vec<&'static str>,
    /// Reads an environment variable.
    pub variable: fn(&str) -> Option<OsString>,
    /// Finds a token in the user's source. Editors may not be able to.
    pub locate: fn(Span) -> Option<Location>,
    /// Turns text into tokens. rustc's own lexer is many times faster than any in a macro.
    pub lex: fn(&str) -> Option<TokenStream>,
    /// Whether it is rust-analyzer, whose lexer needs help.
    pub is_editor: bool,
    /// Shows the text of `dump: true`.
    pub show: fn(&str),
}

/// Where a token starts.
pub struct Location {
    /// An absolute path.
    pub file: PathBuf,
    /// Counted from 1.
    pub line: u32,
    /// Counted from 1.
    pub column: u32,
}
