//! Goes through a shader's files as the preprocessor would, and has the code measured.

use std::rc::Rc;

use super::expand::Expander;
use super::shape::Shape;
use super::tokens::{Lexer, Place, Token};
use super::{Excess, condition};
use crate::limits;
use crate::source::{self, Link, Sources};

/// A directive, or all the code between two.
type Passage<'a> = Vec<Token<'a>>;

/// Where the walk stands in one `#if … #endif`.
#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Taken,
    /// A later branch may be taken.
    Awaited,
    Over,
}

pub(super) struct Walker<'a> {
    sources: &'a Sources,
    expander: Expander<'a>,
    shape: Shape<'a>,
    /// For each file that has been entered.
    passages: Vec<Option<Rc<Vec<Passage<'a>>>>>,
    tokens_read: usize,
    /// The includes that lead round a cycle and are being followed: a file and an index in it.
    cycles: Vec<(usize, usize)>,
    inclusions: usize,
}

impl<'a> Walker<'a> {
    /// Each line of `defines` is what would follow a `#define`.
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
            shape: Shape::new(),
            passages: vec![None; sources.files.len()],
            tokens_read: 0,
            cycles: Vec::new(),
            inclusions: 0,
        }
    }

    pub fn walk(&mut self, file: usize, depth: usize) -> Result<(), Excess> {
        let mut branches: Vec<Branch> = Vec::new();
        for passage in self.read(file)?.iter() {
            let place = passage[0].place;
            let is_live = branches.last().is_none_or(|&it| it == Branch::Taken);
            let cost = if is_live { passage.len() } else { 1 };
            self.expander.spend(cost, place)?;
            let (name, rest) = match passage.as_slice() {
                [hash, name, rest @ ..] if hash.first == b'#' => (&*name.text, rest),
                code if is_live => {
                    self.shape.feed(self.expander.expand(code)?)?;
                    continue;
                }
                _ => continue,
            };
            match name {
                "if" | "ifdef" | "ifndef" if is_live => branches.push(self.decide(name, rest)?),
                "if" | "ifdef" | "ifndef" => branches.push(Branch::Over),
                "elif" | "else" => match branches.last_mut() {
                    Some(branch @ Branch::Awaited) => *branch = self.decide(name, rest)?,
                    Some(branch) => *branch = Branch::Over,
                    None => {}
                },
                "endif" => _ = branches.pop(),
                _ if !is_live => {}
                "define" => self.expander.define(rest),
                "undef" => self.expander.undefine(rest),
                "version" => self.expander.define_version(rest),
                "include" => self.include(place, depth)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Splits a file up once, however often it is included. No passage is empty.
    fn read(&mut self, file: usize) -> Result<Rc<Vec<Passage<'a>>>, Excess> {
        if let Some(passages) = &self.passages[file] {
            return Ok(Rc::clone(passages));
        }
        let mut passages: Vec<Passage> = Vec::new();
        let mut lexer = Lexer::new(&self.sources.files[file].text, file);
        while let Some(mut line) = lexer.line() {
            let Some(first) = line.first() else { continue };
            self.tokens_read += line.len();
            if self.tokens_read > limits::TOKENS {
                let message = format!("the shader has more than {} tokens", limits::TOKENS);
                return Err(Excess::new(
                    first.place,
                    message,
                    "move its tables into a buffer",
                ));
            }
            match passages.last_mut() {
                Some(code) if code[0].first != b'#' && first.first != b'#' => {
                    code.append(&mut line)
                }
                _ => passages.push(line),
            }
        }
        Ok(Rc::clone(self.passages[file].insert(Rc::new(passages))))
    }

    fn decide(&mut self, directive: &str, rest: &[Token<'a>]) -> Result<Branch, Excess> {
        let is_defined = || rest.first().is_some_and(|it| self.expander.is_defined(it));
        let holds = match directive {
            "else" => true,
            "ifdef" => is_defined(),
            "ifndef" => !is_defined(),
            _ => {
                let tokens = condition::without_defined(rest, &self.expander);
                let tokens = self.expander.expand(&tokens)?;
                Shape::new().feed(tokens.clone())?;
                condition::holds(&tokens)
            }
        };
        Ok(if holds {
            Branch::Taken
        } else {
            Branch::Awaited
        })
    }

    /// Follows the `#include` whose `#` is at `place`.
    fn include(&mut self, place: Place, depth: usize) -> Result<(), Excess> {
        let index = place.file as usize;
        let file = &self.sources.files[index];
        let includes = &file.directives.includes;
        let start = place.offset as usize;
        let Ok(number) = includes.binary_search_by_key(&start, |it| it.span.start) else {
            return Ok(());
        };
        let (Link::File(to) | Link::Back(to)) = file.links[number] else {
            return Ok(());
        };
        let target = &self.sources.files[to];
        if target.directives.once && self.passages[to].is_some() {
            return Ok(());
        }
        if self.cycles.contains(&(index, number)) {
            return Err(Excess {
                file: index,
                bytes: includes[number].span.clone(),
                error: source::endless_cycle(&includes[number].written),
            });
        }
        self.count_inclusion(place, depth)?;
        // The compiler has to read comments and skipped branches too.
        self.expander.spend(target.text.len() / 64, place)?;

        let open_cycles = self.cycles.len();
        if matches!(file.links[number], Link::Back(_)) {
            self.cycles.push((index, number));
        }
        self.walk(to, depth + 1)?;
        self.cycles.truncate(open_cycles);
        Ok(())
    }

    fn count_inclusion(&mut self, place: Place, depth: usize) -> Result<(), Excess> {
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
        Err(Excess::new(
            place,
            message,
            "start the included files with `#pragma once`",
        ))
    }
}
