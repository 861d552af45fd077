//! Expands macros, closely enough to measure the result, within a budget.

use std::collections::HashMap;
use std::rc::Rc;

use super::OverLimit;
use super::tokens::{Location, Token};
use crate::limits;

struct Macro<'a> {
    parameters: Option<Vec<Token<'a>>>,
    body: Vec<Token<'a>>,
}

#[derive(Default)]
pub(super) struct Expander<'a> {
    macros: HashMap<String, Rc<Macro<'a>>>,
    /// The macros that are being expanded, and so are not expanded again.
    active: Vec<Rc<Macro<'a>>>,
    spent: usize,
}

impl<'a> Expander<'a> {
    /// Takes the tokens after `#define`.
    pub fn define(&mut self, tokens: &[Token<'a>]) {
        let [name, rest @ ..] = tokens else { return };
        let has_parameters = rest
            .first()
            .is_some_and(|next| next.first == b'(' && name.is_adjacent_to(next));
        let close = rest
            .iter()
            .position(|token| token.first == b')')
            .filter(|_| has_parameters);
        let parameters = close.map(|close| {
            rest[..close]
                .iter()
                .filter(|token| token.is_identifier())
                .cloned()
                .collect()
        });
        let body = rest[close.map_or(0, |close| close + 1)..].to_vec();
        self.macros
            .insert(name.text.to_string(), Rc::new(Macro { parameters, body }));
    }

    /// Takes the tokens after `#version`.
    pub fn define_version(&mut self, tokens: &[Token<'a>]) {
        let [number, profile @ ..] = tokens else {
            return;
        };
        let is_es = profile.first().is_some_and(|profile| profile.text == "es");
        for name in ["__VERSION__"].into_iter().chain(is_es.then_some("GL_ES")) {
            let (parameters, body) = (None, vec![number.clone()]);
            self.macros
                .insert(name.to_owned(), Rc::new(Macro { parameters, body }));
        }
    }

    pub fn is_defined(&self, name: &Token) -> bool {
        name.is_extension() || self.macros.contains_key(&*name.text)
    }

    /// Takes the tokens after `#undef`.
    pub fn undefine(&mut self, tokens: &[Token]) {
        if let Some(name) = tokens.first() {
            self.macros.remove(&*name.text);
        }
    }

    pub fn spend(&mut self, tokens: usize, location: Location) -> Result<(), OverLimit> {
        self.spent += tokens;
        if self.spent <= limits::TOKENS {
            return Ok(());
        }
        let message = format!("the shader expands to more than {} tokens", limits::TOKENS);
        Err(OverLimit::new(
            location,
            message,
            "look for macros or includes that each repeat the one before",
        ))
    }

    pub fn expand(&mut self, tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>, OverLimit> {
        let mut output = Vec::with_capacity(tokens.len());
        self.expand_into(tokens, &mut output, 0)?;
        Ok(output)
    }

    fn expand_into(
        &mut self,
        mut tokens: &[Token<'a>],
        output: &mut Vec<Token<'a>>,
        depth: usize,
    ) -> Result<(), OverLimit> {
        while let [token, rest @ ..] = tokens {
            tokens = rest;
            let Some(definition) = self.macro_named(token) else {
                output.push(token.clone());
                continue;
            };
            if depth >= limits::NESTING {
                let message = format!("macros are nested more than {} deep", limits::NESTING);
                return Err(OverLimit::new(
                    token.location,
                    message,
                    "split the expression up",
                ));
            }
            let mut arguments = Vec::new();
            if definition.parameters.is_some() {
                let (written, length) = split_arguments(rest);
                self.spend(length / 8, token.location)?;
                let Some(written) = written else {
                    output.push(token.clone());
                    continue;
                };
                tokens = &rest[length..];
                for argument in written {
                    let mut expanded = Vec::new();
                    self.expand_into(argument, &mut expanded, depth + 1)?;
                    arguments.push(expanded);
                }
            }
            let replacement = self.substitute(&definition, &arguments, token.location)?;
            self.active.push(definition);
            self.expand_into(&replacement, output, depth + 1)?;
            self.active.pop();
        }
        Ok(())
    }

    fn macro_named(&self, token: &Token) -> Option<Rc<Macro<'a>>> {
        if !token.is_identifier() {
            return None;
        }
        let definition = self.macros.get(&*token.text)?;
        (!self
            .active
            .iter()
            .any(|active| Rc::ptr_eq(active, definition)))
        .then(|| Rc::clone(definition))
    }

    /// The macro's body after argument substitution and `##`. Every token gets the call's location.
    fn substitute(
        &mut self,
        definition: &Macro<'a>,
        arguments: &[Vec<Token<'a>>],
        location: Location,
    ) -> Result<Vec<Token<'a>>, OverLimit> {
        let parameters = definition.parameters.as_deref().unwrap_or_default();
        let mut result: Vec<Token<'a>> = Vec::new();
        let mut pastes = false;
        for token in &definition.body {
            if token.first == b'#' {
                pastes = true;
                continue;
            }
            let parameter = parameters
                .iter()
                .position(|parameter| parameter.text == token.text);
            let mut tokens = match parameter.and_then(|index| arguments.get(index)) {
                Some(argument) => argument.as_slice(),
                None => std::slice::from_ref(token),
            };
            // Looking a name up takes about as long as handling a few tokens.
            self.spend(tokens.len() + 1, location)?;
            if let (true, Some(left), [right, rest @ ..]) = (pastes, result.last_mut(), tokens) {
                self.spend(right.text.len() / 8, location)?;
                left.text.to_mut().push_str(&right.text);
                tokens = rest;
            }
            pastes = false;
            result.extend(tokens.iter().map(|token| Token {
                location,
                ..token.clone()
            }));
        }
        Ok(result)
    }
}

/// The arguments in the parentheses that `tokens` start with, if any, and how many tokens were read.
fn split_arguments<'t, 'a>(tokens: &'t [Token<'a>]) -> (Option<Vec<&'t [Token<'a>]>>, usize) {
    let mut arguments = Vec::new();
    let (mut depth, mut start, mut at) = (0, 1, 0);
    while at < tokens.len() {
        match (tokens[at].first, depth) {
            (b'(', _) => depth += 1,
            (_, 0) => return (None, 0),
            (b')', 1) => {
                arguments.push(&tokens[start..at]);
                return (Some(arguments), at + 1);
            }
            (b')', _) => depth -= 1,
            (b',', 1) => {
                arguments.push(&tokens[start..at]);
                start = at + 1;
            }
            _ => {}
        }
        at += 1;
    }
    (None, at)
}
