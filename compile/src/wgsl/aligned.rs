//! Makes naga lay nested structs out as the specification and browsers do.
//!
//! A member's `@align` also aligns its struct, which naga forgets once that struct is a member itself.
//! So such a member gets an `@align` of its own, which changes nothing for a browser.

use std::collections::HashMap;

use naga::proc::Layouter;
use naga::{Expression, Handle, Literal, Module, Type, TypeInner};

use super::declared::{attribute, with_alignments};
use super::refusal::parse;
use crate::backend::Failure;
use crate::source::tokens::tokens;
use crate::{Error, Language};

const CONSTANT: &str = "inlay_align_";

/// A shader's source with the added attributes.
pub(super) struct Aligned {
    pub text: String,
    /// As [`Wgsl::alignments`](super::Wgsl::alignments).
    pub added: Vec<(usize, u32)>,
}

/// A member in the source: the offset of its name, and the argument of its `@align`.
type Member<'a> = (usize, Option<&'a str>);

impl Aligned {
    /// Calls `work` with the new text and its module. An error's place is that in `source`.
    pub fn with<T>(
        source: &str,
        work: impl FnOnce(&Self, Module) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let module = parse(source)?;
        let added = if source.contains("align") {
            lacking(source, &module)?
        } else {
            Vec::new()
        };
        let aligned = Self {
            text: with_alignments(source, &added),
            added,
        };
        let module = if aligned.added.is_empty() {
            Ok(module)
        } else {
            parse(&aligned.text)
        };
        module
            .and_then(|module| work(&aligned, module))
            .map_err(|failure| match failure {
                Failure::At(bytes, error) => Failure::At(
                    aligned.in_source(bytes.start)..aligned.in_source(bytes.end),
                    error,
                ),
                other => other,
            })
    }

    fn in_source(&self, offset: usize) -> usize {
        (self.added.iter()).fold(offset, |offset, &(at, value)| {
            offset - offset.saturating_sub(at).min(attribute(value).len())
        })
    }
}

/// In the order of the source.
fn lacking(source: &str, module: &Module) -> Result<Vec<(usize, u32)>, Failure> {
    let members = members(source);
    // An argument may be any constant expression, so naga works it out.
    let arguments = members.values().flatten();
    let questions = arguments.filter_map(|(at, argument)| {
        Some(format!("const {CONSTANT}{at} = u32{};\n", (*argument)?))
    });
    let answers = parse(&(source.to_owned() + &String::from_iter(questions)))?;
    let given: HashMap<usize, u32> = (answers.constants.iter())
        .filter_map(|(_, own)| {
            let at = own.name.as_deref()?.strip_prefix(CONSTANT)?.parse().ok()?;
            match answers.global_expressions[own.init] {
                Expression::Literal(Literal::U32(value)) => Some((at, value)),
                _ => None,
            }
        })
        .collect();

    let (mut layouter, mut added) = (Layouter::default(), Vec::new());
    // The validator reports a type that is too large.
    if layouter.update(module.to_ctx()).is_err() {
        return Ok(added);
    }
    let by_naga = |ty: Handle<Type>| layouter[ty].alignment * 1;
    let mut specified: HashMap<Handle<Type>, u32> = HashMap::new();
    // A type comes after its parts.
    for (handle, ty) in module.types.iter() {
        let written = ty.name.as_deref().and_then(|name| members.get(name));
        let alignment = match (&ty.inner, written) {
            (TypeInner::Array { base, .. }, _) => specified[base],
            (TypeInner::Struct { members, .. }, Some(written)) => {
                let mut most = 1;
                for (member, (at, _)) in members.iter().zip(written) {
                    let own = given.get(at).unwrap_or(&specified[&member.ty]);
                    let least = specified[&member.ty];
                    // naga refuses one below the alignment that it knows.
                    if (by_naga(member.ty)..least).contains(own) {
                        let error = Error::new(format!(
                            "this member has `@align({own})`, but its type is aligned to {least} bytes"
                        ));
                        return Err(Failure::At(
                            *at..*at,
                            error.help(format!(
                                "write `@align({least})`, or take the attribute out"
                            )),
                        ));
                    } else if !given.contains_key(at) && *own > by_naga(member.ty) {
                        added.push((*at, *own));
                    }
                    most = most.max(*own);
                }
                most
            }
            _ => by_naga(handle),
        };
        specified.insert(handle, alignment);
    }
    added.sort_unstable();
    Ok(added)
}

/// By the name of their struct. `source` must parse, so each member has one colon, after its name.
fn members(source: &str) -> HashMap<&str, Vec<Member<'_>>> {
    let (tokens, mut structs) = (tokens(source, Language::Wgsl), HashMap::new());
    for declaration in tokens.split(|token| token.text == "struct").skip(1) {
        let (mut members, mut argument) = (Vec::new(), None);
        for (at, pair) in declaration.windows(2).enumerate() {
            match [pair[0].text, pair[1].text] {
                ["}", _] => break,
                [_, ":"] => members.push((pair[0].offset, argument.take())),
                ["@", "align"] => {
                    let (rest, mut depth) = (&declaration[at + 2..], 0);
                    let close = rest.iter().find(|token| {
                        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
                        depth == 0
                    });
                    argument = close.map(|close| &source[rest[0].offset..close.end()]);
                }
                _ => {}
            }
        }
        structs.extend(declaration.first().map(|name| (name.text, members)));
    }
    structs
}
