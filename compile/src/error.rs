//! The error type and its formatting.

use std::fmt::{self, Write};

/// Why a shader could not be compiled. `Display` gives the whole text.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Parts>);

#[derive(Clone, Debug, PartialEq)]
struct Parts {
    blame: Blame,
    message: String,
    excerpt: Option<Excerpt>,
    notes: Vec<String>,
    help: Vec<String>,
}

/// The option that an error is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    /// `path`, `src`, `bytes` or `header`.
    Source,
    /// `stage`.
    Stage,
    /// `lang`.
    Language,
    /// `entry`.
    Entry,
    /// The item of `include` with this index.
    IncludeDir(usize),
    /// The item of `packages` with this index.
    Package(usize),
    /// The item of `define` with this index.
    Define(usize),
    /// `vulkan_version`.
    VulkanVersion,
    /// `spirv_version`.
    SpirvVersion,
    /// `optimize`.
    Optimize,
    /// `compiler`.
    Compiler,
    /// `register_shift`.
    RegisterShift,
    /// The item of `consts` with this index.
    Constant(usize),
    /// The item of `structs` with this index.
    Struct(usize),
}

/// A location in a shader, with the source line to show.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Excerpt {
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// The line's text, or the part of it around the column.
    pub text: String,
    /// The characters of `text` that get a caret.
    pub marked: std::ops::Range<usize>,
}

impl Error {
    /// The option to point at.
    pub fn blame(&self) -> Blame {
        self.0.blame
    }

    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Parts {
            blame: Blame::Source,
            message: message.into(),
            excerpt: None,
            notes: Vec::new(),
            help: Vec::new(),
        }))
    }

    /// The message alone, without the excerpt, notes and help.
    pub(crate) fn headline(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn blaming(mut self, blame: Blame) -> Self {
        self.0.blame = blame;
        self
    }

    pub(crate) fn at(mut self, excerpt: Excerpt) -> Self {
        self.0.excerpt = Some(excerpt);
        self
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    pub(crate) fn notes(self, notes: impl IntoIterator<Item = String>) -> Self {
        notes.into_iter().fold(self, Self::note)
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help.push(help.into());
        self
    }

    pub(crate) fn helps(self, help: impl IntoIterator<Item = String>) -> Self {
        help.into_iter().fold(self, Self::help)
    }
}

impl From<Error> for Vec<Error> {
    fn from(error: Error) -> Self {
        vec![error]
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Printable(&self.0.message))?;
        if let Some(excerpt) = &self.0.excerpt {
            let Excerpt { line, column, .. } = excerpt;
            let gutter = " ".repeat(line.to_string().len());
            let indent = " ".repeat(excerpt.marked.start);
            let carets = "^".repeat(excerpt.marked.len().max(1));
            let file = Printable(&excerpt.file);
            write!(f, "\n{gutter}--> {file}:{line}:{column}\n{gutter} |")?;
            write!(f, "\n{line} | {}", Printable(&excerpt.text))?;
            write!(f, "\n{gutter} | {indent}{carets}")?;
        }
        for note in &self.0.notes {
            write!(f, "\nnote: {}", Printable(note))?;
        }
        for help in &self.0.help {
            write!(f, "\nhelp: {}", Printable(help))?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// Text from a shader, with control and bidirectional override characters replaced.
struct Printable<'a>(&'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| {
            let reorders = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
            let is_control = c.is_control() || reorders;
            f.write_char(if is_control { '\u{FFFD}' } else { c })
        })
    }
}
