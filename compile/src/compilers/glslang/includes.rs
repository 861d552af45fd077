//! Gives glslang's parser one text with all the includes in it.
//!
//! In the C interface, only the preprocessor can include files, and its output does not mean what
//! the source did: `ONE.xxx` becomes `1.xxx`. So it is only asked which includes it follows, and
//! those files are put in the directives' places as they are.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ffi::CString;
use std::iter::Peekable;

use crate::Error;
use crate::compilers::includer::Includer;
use crate::source::bundle::{self, Bundle};
use crate::source::scan::{Directives, Include};

/// Ends each included file. The `#line` that the preprocessor prints next is that of the includer.
const END: &str = "#pragma inlay_end_of_file\n";

pub(super) struct Includes<'a> {
    pub includer: Includer<'a>,
    files: Vec<File<'a>>,
    /// The number that `#line` gives for the first line.
    first_line: u8,
    followed: RefCell<Vec<Followed>>,
}

pub(super) struct File<'a> {
    pub name: CString,
    /// The text for the preprocessor, where each include's name starts with its index and a `/`.
    pub numbered: String,
    text: Cow<'a, str>,
    includes: Vec<Include>,
}

#[derive(Clone, Copy)]
struct Followed {
    depth: usize,
    /// The index of the directive in its file.
    number: usize,
    file: usize,
}

impl<'a> Includes<'a> {
    pub fn new(bundle: &'a Bundle) -> Result<Self, Error> {
        let (main, first_line) = with_includes_enabled(bundle);
        let others = bundle.0[1..].iter().map(|(_, text)| text.into());
        let mut files = Vec::new();
        for ((name, _), text) in bundle.0.iter().zip([main.into()].into_iter().chain(others)) {
            files.push(File::new(name, text)?);
        }
        Ok(Self {
            includer: Includer::new(bundle),
            files,
            first_line,
            followed: RefCell::default(),
        })
    }

    pub fn main(&self) -> &File<'a> {
        &self.files[0]
    }

    /// Answers the preprocessor. The includes of the main file have depth 1.
    pub fn follow(&self, numbered_name: &str, depth: usize) -> Option<&File<'a>> {
        let (number, name) = numbered_name.split_once('/')?;
        let (number, file) = (number.parse().ok()?, self.includer.get(name)?);
        self.followed.borrow_mut().push(Followed {
            depth,
            number,
            file,
        });
        Some(&self.files[file])
    }

    /// The whole source, once the preprocessor has given its output.
    pub fn joined(&self, preprocessed: &str) -> String {
        let mut returns = (preprocessed.split(END).skip(1))
            .filter_map(|rest| rest.lines().find(|line| line.starts_with("#line")));
        let (mut text, followed) = (String::new(), self.followed.take());
        self.append(
            &mut text,
            (0, 0),
            &mut followed.into_iter().peekable(),
            &mut returns,
        );
        text
    }

    fn append<'r>(
        &self,
        text: &mut String,
        (file, depth): (usize, usize),
        followed: &mut Peekable<impl Iterator<Item = Followed>>,
        returns: &mut impl Iterator<Item = &'r str>,
    ) {
        let (file, mut done) = (&self.files[file], 0);
        while let Some(next) = followed.next_if(|next| next.depth > depth)
            && let Some(include) = file.includes.get(next.number)
        {
            let name = self.files[next.file].name.to_string_lossy();
            *text += file.text.get(done..include.span.start).unwrap_or_default();
            *text += &format!("#line {} \"{name}\"\n", self.first_line);
            self.append(text, (next.file, next.depth), followed, returns);
            text.extend(["\n", returns.next().unwrap_or_default()]);
            done = include.span.end;
        }
        *text += &file.text[done..];
    }
}

impl<'a> File<'a> {
    fn new(name: &str, text: Cow<'a, str>) -> Result<Self, Error> {
        let includes = Directives::scan(&text, false).includes;
        let edits = includes.iter().enumerate().map(|(number, it)| {
            (
                it.span.clone(),
                format!("#include \"{number}/{}\"", it.written),
            )
        });
        Ok(Self {
            name: super::c_string(name)?,
            numbered: format!("{}\n{END}", bundle::apply(&text, edits.collect())),
            text,
            includes,
        })
    }
}

/// Enables `#include` and sets the file name for messages, as shaderc does by default. Also gives
/// the number that `#line` needs for the first line.
fn with_includes_enabled(bundle: &Bundle) -> (String, u8) {
    let (name, text) = bundle.main();
    let is_version = |(line, _): &(&str, &str)| line.starts_with('#') && line.contains("version");
    let Some((version, rest)) = text.split_once('\n').filter(is_version) else {
        return (text.to_owned(), 1);
    };
    // A comment may start on this line and end on a later one.
    let end = version.find('/').unwrap_or(version.len());
    let (version, comment) = version.split_at(end);
    let number = version
        .split(|c: char| !c.is_ascii_digit())
        .find(|digits| !digits.is_empty());
    // Before 330, `#line` numbers its own line rather than the next.
    let line = u8::from(number.is_none_or(|number| number >= "300"));
    let text = format!(
        "{version}\n#extension GL_GOOGLE_include_directive : enable\n\
         #line {line} \"{name}\"\n{comment}\n{rest}"
    );
    (text, line)
}
