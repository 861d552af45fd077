//! Estimates what macros expand to, within a budget. glslang has none, and would use up the memory.

use std::collections::HashMap;
use std::rc::Rc;

use super::OverLimit;
use super::tokens::{self, Location, Token};
use crate::limits;

/// Enough characters for any 64-bit number.
const SHORT_NUMBER: usize = 24;

struct Macro<'a> {
    parameters: Option<Vec<Token<'a>>>,
    body: Vec<Token<'a>>,
}

#[derive(Default)]
pub(super) struct Macros<'a> {
    defined: HashMap<String, Rc<Macro<'a>>>,
    /// The macros that are being expanded, and so are not expanded again. Each has the number of
    /// pending tokens that follow its replacement.
    active: Vec<(Rc<Macro<'a>>, usize)>,
    spent: usize,
    /// Whether any macro has stood for more than a short number. Include guards do not.
    pub may_grow: bool,
}

impl<'a> Macros<'a> {
    pub fn new(define_lines: &'a str) -> Self {
        let mut macros = Self::default();
        for line in define_lines.split_inclusive('\n') {
            if let Ok([_, _, definition @ ..]) =
                tokens::split(line, crate::Language::Glsl, 0, 0..line.len()).as_deref()
            {
                macros.define(definition);
            }
        }
        macros
    }

    /// Takes the tokens after `#define`.
    pub fn define(&mut self, tokens: &[Token<'a>]) {
        let [name, rest @ ..] = tokens else { return };
        self.may_grow |= match rest {
            [] => false,
            [only] => !only.first.is_ascii_digit() || only.text.len() > SHORT_NUMBER,
            _ => true,
        };
        let has_parameters = matches!(rest, [next, ..] if next.first == b'(' && name.touches(next));
        let close = (rest.iter().position(|it| it.first == b')')).filter(|_| has_parameters);
        let (head, body) = rest.split_at(close.map_or(0, |close| close + 1));
        let parameters = head.iter().filter(|it| it.is_identifier()).cloned();
        let definition = Macro {
            parameters: close.map(|_| parameters.collect()),
            body: body.to_vec(),
        };
        self.defined
            .insert(name.text.to_string(), definition.into());
    }

    /// Takes a `#define`, an `#undef` or code.
    pub fn read(&mut self, tokens: Vec<Token<'a>>) -> Result<(), OverLimit> {
        let Some(first) = tokens.first() else {
            return Ok(());
        };
        self.spend(tokens.len(), first.location)?;
        match (first.first, &tokens[1..]) {
            (b'#', [keyword, rest @ ..]) if keyword.text == "define" => self.define(rest),
            (b'#', [_, name, ..]) => _ = self.defined.remove(&*name.text),
            _ => _ = self.expand(tokens, 0)?,
        }
        Ok(())
    }

    /// `depth` counts the arguments that `pending` lies in.
    pub fn expand(
        &mut self,
        mut pending: Vec<Token<'a>>,
        depth: usize,
    ) -> Result<Vec<Token<'a>>, OverLimit> {
        pending.reverse();
        let (outer, mut output) = (self.active.len(), Vec::new());
        while let Some(token) = pending.pop() {
            self.leave(outer, pending.len() + 1);
            let is_call = pending.last().is_some_and(|next| next.first == b'(');
            let definition = (token
                .is_identifier()
                .then(|| self.defined.get(&*token.text)))
            .flatten()
            .filter(|it| is_call || it.parameters.is_none())
            .filter(|it| !self.active.iter().any(|(active, _)| Rc::ptr_eq(active, it)));
            let Some(definition) = definition.cloned() else {
                output.push(token);
                continue;
            };
            if depth + self.active.len() >= limits::NESTING {
                let message = format!("macros are nested more than {} deep", limits::NESTING);
                return Err(OverLimit::new(
                    token.location,
                    message,
                    "split the expression up",
                ));
            }
            let mut arguments = Vec::new();
            if definition.parameters.is_some() {
                let written = take_arguments(&mut pending);
                self.leave(outer, pending.len() + 1);
                for argument in written {
                    self.spend(argument.len() / 8, token.location)?;
                    arguments.push(self.expand(argument, depth + 1)?);
                }
            }
            let replacement = self.substitute(&definition, &arguments, token.location)?;
            self.active.push((definition, pending.len()));
            pending.extend(replacement.into_iter().rev());
        }
        self.active.truncate(outer);
        Ok(output)
    }

    /// Ends the macros past the first `outer` whose replacement lies before the last `left` tokens.
    fn leave(&mut self, outer: usize, left: usize) {
        while matches!(self.active[outer..], [.., (_, following)] if following >= left) {
            self.active.pop();
        }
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
            let parameter = parameters.iter().position(|it| it.text == token.text);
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
            result.extend(tokens.iter().map(|it| Token {
                location,
                ..it.clone()
            }));
        }
        Ok(result)
    }

    fn spend(&mut self, tokens: usize, location: Location) -> Result<(), OverLimit> {
        self.spent += tokens;
        if self.spent <= limits::TOKENS {
            return Ok(());
        }
        let message = format!("the shader expands to more than {} tokens", limits::TOKENS);
        let help = "look for macros or includes that each repeat the one before";
        Err(OverLimit::new(location, message, help))
    }
}

/// Takes the parentheses that come next in `pending`, which is in reverse.
fn take_arguments<'a>(pending: &mut Vec<Token<'a>>) -> Vec<Vec<Token<'a>>> {
    let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0);
    pending.pop();
    while let Some(token) = pending.pop() {
        match (token.first, depth) {
            (b')', 0) => break,
            (b',', 0) => {
                arguments.push(std::mem::take(&mut argument));
                continue;
            }
            (b'(', _) => depth += 1,
            (b')', _) => depth -= 1,
            _ => {}
        }
        argument.push(token);
    }
    arguments.push(argument);
    arguments
}
