//! Walks a shader's files as the preprocessor would, and measures the expanded code.

use std::rc::Rc;

use super::complexity::Complexity;
use super::expand::Expander;
use super::tokens::{Lexer, Location, Token};
use super::{OverLimit, condition};
use crate::limits;
use crate::source::{self, Link, Sources};

/// A directive, or all the code between two.
type Segment<'a> = Vec<Token<'a>>;

/// The state of one `#if … #endif`.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    /// A later branch may be taken.
    Pending,
    Done,
}

pub(super) struct Walker<'a> {
    sources: &'a Sources,
    expander: Expander<'a>,
    complexity: Complexity<'a>,
    /// By file: its segments, once it has been included.
    segments: Vec<Option<Rc<Vec<Segment<'a>>>>>,
    tokens_read: usize,
    /// The cyclic includes that are being followed, each as a file and an index into its includes.
    cycles: Vec<(usize, usize)>,
    inclusions: usize,
}

impl<'a> Walker<'a> {
    /// Each line of `defines` is the text after a `#define`.
    pub fn new(sources: &'a Sources, defines: &'a str) -> Self {
        let mut expander = Expander::default();
        for text in ["VULKAN 100\n", defines] {
            let mut lexer = Lexer::new(text, 0);
            while let Some(line) = lexer.line() {
                expander.define(&line);
            }
        }
        Self {
            sources,
            expander,
            complexity: Complexity::new(),
            segments: vec![None; sources.files.len()],
            tokens_read: 0,
            cycles: Vec::new(),
            inclusions: 0,
        }
    }

    /// Measures `code`, which has no directives, as if it followed what was walked.
    pub fn append(&mut self, code: &'a str) -> Result<(), OverLimit> {
        let mut lexer = Lexer::new(code, 0);
        while let Some(line) = lexer.line() {
            self.complexity.measure(self.expander.expand(&line)?)?;
        }
        Ok(())
    }

    pub fn walk(&mut self, file: usize, depth: usize) -> Result<(), OverLimit> {
        let mut branches: Vec<Branch> = Vec::new();
        for segment in self.read(file)?.iter() {
            let location = segment[0].location;
            let is_active = branches.last().is_none_or(|&it| it == Branch::Taken);
            let cost = if is_active { segment.len() } else { 1 };
            self.expander.spend(cost, location)?;
            let (name, rest) = match segment.as_slice() {
                [hash, name, rest @ ..] if hash.first == b'#' => (&*name.text, rest),
                code if is_active => {
                    self.complexity.measure(self.expander.expand(code)?)?;
                    continue;
                }
                _ => continue,
            };
            match name {
                "if" | "ifdef" | "ifndef" if is_active => branches.push(self.decide(name, rest)?),
                "if" | "ifdef" | "ifndef" => branches.push(Branch::Done),
                "elif" | "else" => match branches.last_mut() {
                    Some(branch @ Branch::Pending) => *branch = self.decide(name, rest)?,
                    Some(branch) => *branch = Branch::Done,
                    None => {}
                },
                "endif" => _ = branches.pop(),
                _ if !is_active => {}
                "define" => self.expander.define(rest),
                "undef" => self.expander.undefine(rest),
                "version" => self.expander.define_version(rest),
                "include" => self.include(location, depth)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Tokenizes a file once, however often it is included. No segment is empty.
    fn read(&mut self, file: usize) -> Result<Rc<Vec<Segment<'a>>>, OverLimit> {
        if let Some(segments) = &self.segments[file] {
            return Ok(Rc::clone(segments));
        }
        let mut segments: Vec<Segment> = Vec::new();
        let mut lexer = Lexer::new(&self.sources.files[file].text, file);
        while let Some(mut line) = lexer.line() {
            let Some(first) = line.first() else { continue };
            self.tokens_read += line.len();
            if self.tokens_read > limits::TOKENS {
                let message = format!("the shader has more than {} tokens", limits::TOKENS);
                return Err(OverLimit::new(
                    first.location,
                    message,
                    "move its tables into a buffer",
                ));
            }
            match segments.last_mut() {
                Some(code) if code[0].first != b'#' && first.first != b'#' => {
                    code.append(&mut line)
                }
                _ => segments.push(line),
            }
        }
        Ok(Rc::clone(self.segments[file].insert(Rc::new(segments))))
    }

    fn decide(&mut self, directive: &str, rest: &[Token<'a>]) -> Result<Branch, OverLimit> {
        let is_defined = || rest.first().is_some_and(|it| self.expander.is_defined(it));
        let is_true = match directive {
            "else" => true,
            "ifdef" => is_defined(),
            "ifndef" => !is_defined(),
            _ => {
                let tokens = condition::resolve_defined(rest, &self.expander);
                let tokens = self.expander.expand(&tokens)?;
                Complexity::new().measure(tokens.clone())?;
                condition::is_true(&tokens)
            }
        };
        Ok(if is_true {
            Branch::Taken
        } else {
            Branch::Pending
        })
    }

    /// Follows the `#include` whose `#` is at `location`.
    fn include(&mut self, location: Location, depth: usize) -> Result<(), OverLimit> {
        let index = location.file as usize;
        let file = &self.sources.files[index];
        let includes = &file.directives.includes;
        let start = location.offset as usize;
        let Ok(number) = includes.binary_search_by_key(&start, |it| it.span.start) else {
            return Ok(());
        };
        let (Link::File(to) | Link::Cycle(to)) = file.links[number] else {
            return Ok(());
        };
        let target = &self.sources.files[to];
        if target.directives.once && self.segments[to].is_some() {
            return Ok(());
        }
        if self.cycles.contains(&(index, number)) {
            return Err(OverLimit {
                file: index,
                bytes: includes[number].span.clone(),
                error: source::endless_cycle(&includes[number].written),
            });
        }
        self.count_inclusion(location, depth)?;
        // The compiler has to read comments and skipped branches too.
        self.expander.spend(target.text.len() / 64, location)?;

        let open_cycles = self.cycles.len();
        if matches!(file.links[number], Link::Cycle(_)) {
            self.cycles.push((index, number));
        }
        self.walk(to, depth + 1)?;
        self.cycles.truncate(open_cycles);
        Ok(())
    }

    fn count_inclusion(&mut self, location: Location, depth: usize) -> Result<(), OverLimit> {
        self.inclusions += 1;
        let message = if self.inclusions > limits::INCLUSIONS {
            format!("files are included more than {} times", limits::INCLUSIONS)
        } else if depth >= limits::INCLUDE_DEPTH {
            format!(
                "includes are nested more than {} deep",
                limits::INCLUDE_DEPTH
            )
        } else {
            return Ok(());
        };
        Err(OverLimit::new(
            location,
            message,
            "start the included files with `#pragma once`",
        ))
    }
}
