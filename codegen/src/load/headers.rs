//! Compares a header's constants and bindings with those that the other shaders of `shaders:` get from it.

use std::collections::HashSet;
use std::path::PathBuf;

use spirv_inlay_compile::{Outcome, Probed, Request, Source, compile_all};

use super::Member;
use crate::Host;
use crate::options::Invocation;
use crate::probed::{Value, known};
use crate::report::Report;
use crate::shader::Shader;
use crate::text::{printable, shown};
use crate::tokens::Token;

/// It returns the files that the answers came from.
pub(super) fn check_headers(
    invocation: &Invocation,
    members: &[Member],
    host: &Host,
    report: &mut Report<Token>,
) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for (header, header_name) in members.iter().zip(&invocation.shaders) {
        let (Source::Header(_), [_, ..]) = (&header.request.source, &header.request.constants[..])
        else {
            continue;
        };
        // As patterns, since a sibling need not have them all.
        let items = (header.request.constants.iter()).map(|item| match item.contains(['*', ':']) {
            true => item.clone(),
            false => format!("{item}*"),
        });
        let siblings = (members.iter().zip(&invocation.shaders)).flat_map(|(member, name)| {
            let includes_it = |(_, own): &(usize, &Outcome)| {
                own.result.is_ok() && includes(&own.files, &header.outcomes[0].files)
            };
            let variants = member.outcomes.iter().enumerate().filter(includes_it);
            variants.map(move |(variant, _)| (member, &name.0.value, variant))
        });
        let exported = Vec::from_iter(
            header
                .outcomes
                .iter()
                .map(|it| answers(it).map(known).unwrap_or_default()),
        );
        let siblings =
            Vec::from_iter(siblings.filter(|_| exported.iter().any(|it| !it.is_empty())));
        let questions = Vec::from_iter(siblings.iter().map(|&(member, _, variant)| Request {
            constants: items.clone().collect(),
            structs: Vec::new(),
            ..member.request_for(variant)
        }));
        let mut reported = HashSet::new();
        for ((sibling, sibling_name, variant), outcome) in siblings
            .into_iter()
            .zip(compile_all(&questions, &host.environment))
        {
            let [ours, theirs] = [header, sibling].map(|it| it.options.variants.as_ref());
            let paired = match ours.zip(theirs).is_some_and(|(a, b)| a.token == b.token) {
                true => &exported[variant..=variant],
                false => &exported[..],
            };
            // Committed SPIR-V may lack the answer, and must still build without a compiler.
            for (name, seen) in answers(&outcome).map(known).unwrap_or_default() {
                let mut same_name = paired
                    .iter()
                    .flatten()
                    .filter(|(own, _)| own.name == name.name);
                if let Some((own, value)) = same_name.find(|(_, value)| text(value) != text(&seen))
                    && reported.insert((&own.name, sibling_name))
                {
                    let sibling = format!("`{sibling_name}`");
                    let message = format!(
                        "`{}` is {} in the header `{}`, but {} in {}, which includes that header\n\
                         help: take it out of the header's `consts`, and list it in the `consts` of each shader that needs it",
                        printable(&own.name),
                        text(value),
                        header_name.0.value,
                        text(&seen),
                        theirs.map_or_else(|| sibling.clone(), |it| it.label(&sibling, variant)),
                    );
                    report.error(header.options.consts[own.item].token, message);
                }
            }
            files.extend(outcome.files);
        }
    }
    files
}

/// A compiler numbers the resources that have no binding by what else a shader declares.
pub(super) fn check_header_bindings(
    shaders: &[Shader],
    members: &[Member],
    report: &mut Report<Token>,
) {
    let all = || {
        shaders
            .iter()
            .zip(members.iter().map(|it| &it.outcomes[0].files))
    };
    for (header, own) in all().filter(|(it, _)| it.header.is_some()) {
        for (sibling, _) in all().filter(|(_, files)| includes(files, own)) {
            let moved = header.interface.resources.iter().find_map(|given| {
                let name = header.resource_name(given)?;
                let mut same_name = sibling.interface.resources.iter();
                let seen = same_name.find(|it| sibling.resource_name(it) == Some(name))?;
                let places =
                    [given, seen].map(|it| format!("set {}, binding {}", it.set, it.binding));
                (places[0] != places[1]).then_some((printable(name), places))
            });
            if let Some((name, [given, seen])) = moved {
                let message = format!(
                    "`{name}` is at {given} in {}, but at {seen} in {}, which includes that header\n\
                     help: give it a set and a binding in the header, the same for every shader",
                    header.label, sibling.label
                );
                report.error(header.token, message);
            }
        }
    }
}

/// Each list starts with its shader's own file.
fn includes(shader: &[PathBuf], header: &[PathBuf]) -> bool {
    shader.iter().skip(1).any(|own| Some(own) == header.first())
}

fn answers(outcome: &Outcome) -> Option<&Probed> {
    outcome.result.as_ref().ok()?.probed.as_ref()
}

fn text(value: &Value) -> String {
    Vec::from_iter(value.bits.iter().map(|&bits| shown(value.scalar, bits))).join(", ")
}
