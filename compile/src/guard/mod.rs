//! Refuses GLSL and HLSL that would make glslang overflow its stack or run without end.
//!
//! glslang runs inside rustc, where it cannot be stopped and a crash takes the build with it. So
//! the source is first expanded roughly, with every branch of every `#if`, and measured.

mod expand;
mod shape;
mod tokens;

use crate::job::Job;
use crate::limits;
use crate::source::{Link, Sources};
use expand::Expander;
use shape::Shape;
use tokens::{Lexer, Place, Token};

/// A limit that the source goes past, and where.
pub(crate) struct Excess {
    pub file: usize,
    pub offset: usize,
    pub message: String,
    pub help: &'static str,
}

impl Excess {
    fn new(place: Place, message: String, help: &'static str) -> Self {
        Self {
            file: place.file as usize,
            offset: place.offset as usize,
            message,
            help,
        }
    }
}

pub(crate) fn check(job: &Job) -> Result<(), Excess> {
    let defines: Vec<_> = job
        .settings
        .defines
        .iter()
        .map(|(name, value)| format!("{name} {value}\n"))
        .collect();
    let mut walker = Walker {
        sources: &job.sources,
        expander: Expander::default(),
        shape: Shape::new(),
        seen: vec![false; job.sources.files.len()],
        inclusions: 0,
    };
    for define in &defines {
        walker
            .expander
            .define(&Lexer::new(define, 0).line().unwrap_or_default());
    }
    walker.walk(0, 0)
}

struct Walker<'a> {
    sources: &'a Sources,
    expander: Expander<'a>,
    shape: Shape<'a>,
    seen: Vec<bool>,
    inclusions: usize,
}

impl<'a> Walker<'a> {
    fn walk(&mut self, index: usize, depth: usize) -> Result<(), Excess> {
        self.seen[index] = true;
        let file = &self.sources.files[index];
        let mut includes = file.directives.includes.iter().zip(&file.links).peekable();
        let mut lexer = Lexer::new(&file.text, index);
        let mut code = Vec::new();
        while let Some(mut line) = lexer.line() {
            let Some(first) = line.first() else { continue };
            let place = first.place;
            self.expander.spend(line.len(), place)?;
            if first.text != "#" {
                code.append(&mut line);
                continue;
            }
            self.measure(&std::mem::take(&mut code))?;
            match line.get(1).map(|name| &*name.text) {
                Some("define") => self.expander.define(&line[2..]),
                Some("undef") => self.expander.undefine(&line[2..]),
                Some("if" | "elif") => Shape::new().feed(self.expander.expand(&line[2..])?)?,
                _ => {}
            }
            let is_reached = |start| start <= place.offset as usize;
            while let Some((include, link)) = includes.next_if(|(it, _)| is_reached(it.span.start))
            {
                // Only an include that is sure to happen again counts again.
                if let Link::File(to) = *link
                    && !(self.seen[to]
                        && (include.conditional || self.sources.files[to].directives.once))
                {
                    self.count_inclusion(place, depth)?;
                    self.walk(to, depth + 1)?;
                }
            }
        }
        self.measure(&code)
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

    fn measure(&mut self, code: &[Token<'a>]) -> Result<(), Excess> {
        self.shape.feed(self.expander.expand(code)?)
    }
}
