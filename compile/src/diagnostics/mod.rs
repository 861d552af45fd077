//! Turns a compiler's log into errors that point into the user's own files.

mod excerpt;

use crate::backend::{Compiler, Failure};
use crate::job::Job;
use crate::log::{self, Message, Severity, wording};
use crate::source::tokens::{Lexer, stray_character};
use crate::source::{self, Link, bundle};
use crate::{Blame, Environment, Error, Language, Request, limits};

pub(crate) struct Reporter<'a> {
    pub job: &'a Job,
    pub request: &'a Request,
    pub environment: &'a Environment,
}

impl Reporter<'_> {
    pub fn warnings(&self, log: &str) -> Vec<String> {
        let warnings = self.collect(&log::parse(log), Severity::Warning);
        warnings.iter().map(Error::to_string).collect()
    }

    /// Refuses bytes that could not be decoded, except in comments, where they change nothing.
    /// WGSL's comments count too, since its module holds offsets into the text.
    pub fn check_encoding(&self) -> Result<(), Error> {
        let sources = &self.job.sources;
        for (index, file) in sources.files.iter().enumerate() {
            let found = match sources.language {
                _ if file.malformed.is_none() => None,
                Language::Wgsl if sources.modules.is_none() => file.text.find('\u{FFFD}'),
                language => Lexer::new(&file.text, language)
                    .find_map(|token| Some(token.offset + token.text.find('\u{FFFD}')?)),
            };
            if let Some(at) = found {
                let error = Error::new("this character is not saved as UTF-8")
                    .help("save the file as UTF-8");
                return Err(self.mark(error, index, at..at));
            }
        }
        Ok(())
    }

    /// At least one error.
    pub fn errors(&self, failure: Failure, compiler: &Compiler) -> Vec<Error> {
        let log = match failure {
            Failure::Rejected(log) => log,
            Failure::Other(error) => return vec![error],
            #[cfg(feature = "wgsl")]
            Failure::At(bytes, error) => return vec![self.mark(error, 0, bytes)],
            #[cfg(feature = "wesl")]
            Failure::InFile(file, bytes, error) => return vec![self.mark(error, file, bytes)],
            #[cfg(any(built_in_glslang, feature = "shaderc", feature = "wgsl"))]
            Failure::AtLine(at, error) => {
                return vec![match self.find_line(&at.file, at.line) {
                    Some((file, line)) => self.mark(error, file, line),
                    None if at.file == crate::probe::FILE => {
                        error.note("this is about a macro that `consts` names")
                    }
                    None => error.note(format!("at line {} of {}", at.line, at.file)),
                }];
            }
        };
        let messages = log::parse(&log);
        // A broken include causes other errors, so report it alone.
        let mut errors = self.broken_includes(&messages);
        if errors.is_empty() {
            errors = self.collect(&messages, Severity::Error);
        }
        if errors.is_empty() {
            let lines = log
                .lines()
                .filter(|line| !line.trim().is_empty())
                .take(limits::SHOWN_ERRORS);
            let message = format!("{} cannot compile {}", compiler.name, self.job.label);
            errors.push(Error::new(message).notes(lines.map(String::from)));
        }
        errors
    }

    fn broken_includes(&self, messages: &[Message]) -> Vec<Error> {
        let mut marked: Vec<_> = messages
            .iter()
            .filter_map(|it| bundle::marked_include(&it.text))
            .collect();
        marked.sort_unstable();
        marked.dedup();
        let error = |(index, number): (usize, usize)| {
            let file = self.job.sources.files.get(index)?;
            let include = file.directives.includes.get(number)?;
            let error = match file.links.get(number)? {
                Link::Broken(error) => error.clone(),
                _ => source::endless_cycle(&include.written),
            };
            Some(self.mark(error, index, include.span.clone()))
        };
        marked
            .into_iter()
            .filter_map(error)
            .take(limits::SHOWN_ERRORS)
            .collect()
    }

    /// The messages of one severity, without those that are only consequences of an earlier one.
    fn collect(&self, messages: &[Message], severity: Severity) -> Vec<Error> {
        let mut kept: Vec<&Message> = Vec::new();
        let mut errors = Vec::new();
        let wanted = |it: &&Message| it.severity == severity && !wording::is_summary(&it.text);
        for message in messages.iter().filter(wanted) {
            let line = |message: &Message| message.position.clone().map(|at| (at.file, at.line));
            let follows = |earlier: &&Message| match &message.position {
                _ if *earlier == message => true,
                _ if severity == Severity::Warning => false,
                // An error inside an `#if` can make the preprocessor lose count.
                _ if message.text.contains("missing #endif") => true,
                // Code is missing after a directive that failed.
                _ if wording::is_about_directive(&earlier.text)
                    && !wording::is_about_directive(&message.text) =>
                {
                    true
                }
                None => earlier.position.is_some(),
                Some(_) => {
                    line(earlier) == line(message) && !wording::is_unknown_name(&message.text)
                }
            };
            if kept.iter().any(follows) {
                continue;
            }
            if kept.len() == limits::SHOWN_ERRORS {
                let last = errors
                    .pop()
                    .map(|last: Error| last.note("there are more after this one"));
                errors.extend(last);
                break;
            }
            kept.push(message);
            let error = self.describe(message);
            if errors.last() != Some(&error) {
                errors.push(error);
            }
        }
        errors
    }

    fn describe(&self, message: &Message) -> Error {
        let text = wording::reword(&message.text);
        let Some(position) = &message.position else {
            return self.advise(Error::new(format!("{}: {text}", self.job.label)), message);
        };
        let Some((index, line)) = self.find_line(&position.file, position.line) else {
            let file = if position.file.is_empty() {
                &self.job.label
            } else {
                &position.file
            };
            let error = Error::new(text).note(format!("at line {} of {file}", position.line));
            return self.advise(error, message);
        };
        let whole = &self.job.sources.files[index].text;
        let code = &whole[line.clone()];

        let mut error = Error::new(text);
        let mut marked = wording::offending_token(&message.text, code);
        if let Some(column) = position.column {
            marked = excerpt::token_at(code, column);
        } else if message.severity == Severity::Error
            && !code.trim_start().starts_with("#error")
            && let Some((at, c)) = stray_character(code)
        {
            error = Error::new(format!(
                "`{c}` (U+{:04X}) is allowed only in a comment",
                c as u32
            ));
            marked = at..at + c.len_utf8();
        }
        let lacks_semicolon = message.text.contains("SEMICOLON")
            && !message.text.contains("unexpected SEMICOLON")
            && code[..marked.start].trim().is_empty()
            && !whole[..line.start].trim_end().ends_with([';', '{', '}']);
        if wording::is_syntax_error(&message.text) && lacks_semicolon {
            error = error.help("the line before it may lack its `;`");
        }
        let marked = line.start + marked.start..line.start + marked.end;
        self.advise(self.mark(error, index, marked), message)
    }

    fn advise(&self, error: Error, message: &Message) -> Error {
        let remedy = wording::remedy(&message.text, self.job.settings.language);
        let error = error.helps(remedy.map(String::from));
        let Some(needed) = wording::needed_version(&message.text, self.job.settings.spirv) else {
            return error;
        };
        let vulkan = format!("`vulkan_version: \"{}\"`", needed.vulkan());
        if self.request.spirv_version.is_some() {
            let help =
                format!("set `spirv_version: \"{needed}\"`, or take it out and set {vulkan}");
            return error.blaming(Blame::SpirvVersion).help(help);
        }
        error
            .blaming(Blame::VulkanVersion)
            .help(format!("set {vulkan}"))
    }
}
