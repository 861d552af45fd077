//! Measures preprocessed source: the depth of its expressions and the size of its nested structs.

use std::collections::HashMap;

use super::OverLimit;
use super::tokens::{Location, Token};
use crate::{Language, limits};

/// The member count and depth of a struct, counting nested structs.
#[derive(Clone, Copy, Default)]
struct StructSize {
    members: usize,
    depth: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Bracket {
    #[default]
    Statements,
    Group,
    /// Arguments or an initializer, where a comma is a separator rather than an operator.
    List,
    /// The members of a struct or block.
    Members,
}

/// One pair of brackets that is open.
#[derive(Default)]
struct Frame<'a> {
    bracket: Bracket,
    /// The operators of the current expression.
    operators: usize,
    /// The most operators along any bracket inside the current expression.
    inner: usize,
    /// The most operators along any finished expression.
    longest: usize,
    elses: usize,
    struct_name: Option<&'a str>,
    /// The type of the member that is being declared.
    member: StructSize,
    size: StructSize,
}

impl Frame<'_> {
    fn end_expression(&mut self) {
        self.longest = self.longest.max(self.operators + self.inner);
        (self.operators, self.inner) = (0, 0);
    }
}

#[derive(Default)]
struct Complexity<'a> {
    /// WGSL has no comma operator, and naga has its own limits on brackets and structs.
    is_wgsl: bool,
    frame: Frame<'a>,
    outer: Vec<Frame<'a>>,
    structs: HashMap<&'a str, StructSize>,
    previous: Option<&'a Token<'a>>,
    /// The name after `struct`, until its `{`.
    declared: Option<&'a str>,
    /// Whether a `:` has come since the last bracket or `;`, as in `float4 main() : SV_Target {`.
    has_semantic: bool,
}

pub(super) fn measure(tokens: &[Token], language: Language) -> Result<(), OverLimit> {
    let mut complexity = Complexity {
        is_wgsl: language == Language::Wgsl,
        ..Complexity::default()
    };
    complexity.measure(tokens)
}

impl<'a> Complexity<'a> {
    fn measure(&mut self, tokens: &'a [Token]) -> Result<(), OverLimit> {
        for token in tokens {
            match token.first {
                b'(' | b'[' | b'{' => self.open(token)?,
                b')' | b']' | b'}' => self.close(token.first),
                b';' | b',' => self.separate(token)?,
                b'0'..=b'9' | b'"' => {}
                _ if token.is_identifier() => self.word(token)?,
                _ => self.frame.operators += 1,
            }
            if self.frame.operators + self.frame.inner > limits::EXPRESSION_OPERATORS {
                let limit = limits::EXPRESSION_OPERATORS;
                let message = format!("this expression has more than {limit} operators");
                return Err(OverLimit::new(
                    token.location,
                    message,
                    "split it into several statements",
                ));
            }
            match token.first {
                b':' => self.has_semantic = true,
                b'(' | b'{' | b'}' | b';' => self.has_semantic = false,
                _ => {}
            }
            self.previous = Some(token);
        }
        Ok(())
    }

    fn previous_text(&self) -> &str {
        self.previous.map_or("", |token| &token.text)
    }

    fn word(&mut self, token: &'a Token) -> Result<(), OverLimit> {
        match (self.previous_text(), &*token.text) {
            ("struct", _) => self.declared = Some(&token.text),
            ("else", "if") => self.frame.elses += 1,
            (_, "if") => self.frame.elses = 0,
            (_, name) if self.frame.bracket == Bracket::Members => {
                self.frame.member = self.structs.get(name).copied().unwrap_or(self.frame.member);
            }
            _ => {}
        }
        if self.frame.elses > limits::NESTING {
            let message = format!("this chain has more than {} `else if`", limits::NESTING);
            return Err(OverLimit::new(
                token.location,
                message,
                "use a `switch` or a table",
            ));
        }
        Ok(())
    }

    fn open(&mut self, token: &Token) -> Result<(), OverLimit> {
        if self.outer.len() >= limits::NESTING && !self.is_wgsl {
            let message = format!("brackets are nested more than {} deep", limits::NESTING);
            return Err(OverLimit::new(
                token.location,
                message,
                "move the inner part out",
            ));
        }
        let follows_name = self.previous.is_some_and(Token::is_identifier);
        let bracket = match (token.first, self.previous_text()) {
            (b'{', _) if self.is_wgsl => Bracket::Statements,
            (b'{', "=") => Bracket::List,
            (b'{', _) if self.frame.bracket == Bracket::List => Bracket::List,
            (b'{', _) if self.declared.is_some() => Bracket::Members,
            (b'{', _) if follows_name && self.outer.is_empty() && !self.has_semantic => {
                Bracket::Members
            }
            (b'{', _) => Bracket::Statements,
            (b'(', previous) if previous == "]" || (follows_name && previous != "return") => {
                Bracket::List
            }
            _ => Bracket::Group,
        };
        self.frame.operators += 1;
        let frame = Frame {
            bracket,
            struct_name: self.declared.take(),
            ..Frame::default()
        };
        self.outer.push(std::mem::replace(&mut self.frame, frame));
        Ok(())
    }

    fn close(&mut self, bracket: u8) {
        let Some(outer) = self.outer.pop() else {
            return;
        };
        let mut closed = std::mem::replace(&mut self.frame, outer);
        closed.end_expression();
        if bracket == b'}' && closed.bracket != Bracket::List {
            self.frame.end_expression();
        } else {
            self.frame.inner = self.frame.inner.max(closed.longest);
        }
        if let (Bracket::Members, Some(name)) = (closed.bracket, closed.struct_name) {
            self.structs.insert(name, closed.size);
            self.frame.member = closed.size;
        }
    }

    fn separate(&mut self, token: &Token) -> Result<(), OverLimit> {
        let frame = &mut self.frame;
        if frame.bracket == Bracket::Members {
            frame.size.members += frame.member.members + 1;
            frame.size.depth = frame.size.depth.max(frame.member.depth + 1);
            check_size(frame.size, token.location)?;
        }
        if token.first == b';' {
            frame.member = StructSize::default();
            self.declared = None;
        } else if matches!(frame.bracket, Bracket::Statements | Bracket::Group) && !self.is_wgsl {
            frame.operators += 1;
            return Ok(());
        }
        frame.end_expression();
        Ok(())
    }
}

fn check_size(size: StructSize, location: Location) -> Result<(), OverLimit> {
    if size.members > limits::STRUCT_MEMBERS {
        let limit = limits::STRUCT_MEMBERS;
        let message = format!("with the structs inside it, this has more than {limit} members");
        return Err(OverLimit::new(
            location,
            message,
            "hold repeated structs in an array",
        ));
    }
    if size.depth > limits::STRUCT_DEPTH {
        let message = format!("structs are nested more than {} deep", limits::STRUCT_DEPTH);
        return Err(OverLimit::new(location, message, "flatten some of them"));
    }
    Ok(())
}
