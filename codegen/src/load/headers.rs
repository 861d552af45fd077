//! Compares a header's constants and bindings with those that the other shaders of `shaders:` get from it.

use std::path::PathBuf;

use spirv_inlay_compile::{Outcome, Probed, Request, Source, compile_all};

use crate::Host;
use crate::options::{CompileOptions, Invocation};
use crate::probed::{Value, known};
use crate::report::Report;
use crate::shader::Shader;
use crate::text::{printable, shown};
use crate::tokens::Token;

/// Each list has an item for each shader. It returns the files that the answers came from.
pub(super) fn check_headers(
    invocation: &Invocation,
    options: &[CompileOptions],
    requests: &[Request],
    outcomes: &[Outcome],
    host: &Host,
    report: &mut Report<Token>,
) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for (header, request) in requests.iter().enumerate() {
        let (Source::Header(_), [_, ..], Some(exported)) = (
            &request.source,
            &request.constants[..],
            answers(&outcomes[header]),
        ) else {
            continue;
        };
        let includes_it = |index: &usize| {
            outcomes[*index].result.is_ok()
                && includes(&outcomes[*index].files, &outcomes[header].files)
        };
        let siblings = Vec::from_iter((0..requests.len()).filter(includes_it));
        // As patterns, since a sibling need not have them all.
        let items = request
            .constants
            .iter()
            .map(|item| match item.contains(['*', ':']) {
                true => item.clone(),
                false => format!("{item}*"),
            });
        let questions = Vec::from_iter(siblings.iter().map(|&index| Request {
            constants: items.clone().collect(),
            structs: Vec::new(),
            ..requests[index].clone()
        }));
        let exported = known(exported);
        for (sibling, outcome) in siblings
            .into_iter()
            .zip(compile_all(&questions, &host.environment))
        {
            // Committed SPIR-V may lack the answer, and must still build without a compiler.
            for (name, seen) in answers(&outcome).map(known).unwrap_or_default() {
                let same_name = exported.iter().find(|(own, _)| own.name == name.name);
                if let Some((own, value)) =
                    same_name.filter(|(_, value)| text(value) != text(&seen))
                {
                    let [header_name, sibling] =
                        [header, sibling].map(|at| &invocation.shaders[at].0.value);
                    let message = format!(
                        "`{}` is {} in the header `{header_name}`, but {} in `{sibling}`, which includes that header\n\
                         help: take it out of the header's `consts`, and list it in the `consts` of each shader that needs it",
                        printable(&own.name),
                        text(value),
                        text(&seen)
                    );
                    report.error(options[header].consts[own.item].token, message);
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
    outcomes: &[Outcome],
    report: &mut Report<Token>,
) {
    let all = || shaders.iter().zip(outcomes.iter().map(|it| &it.files));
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
