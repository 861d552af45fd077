//! Whether a program's stages make a whole pipeline, and get their vertices and payloads.

use super::{Host, PipelineKind};
use crate::checks::link::stage_label;
use crate::checks::structs::{Report, Reported};
use crate::checks::vertex;
use crate::interface::{EntryInfo, PayloadInfo};
use crate::types::const_fn::Arg::Text;
use crate::types::const_fn::Message;
use crate::{EntryPoint, Program, Stage};
use spirv_inlay_reflect::PayloadKind;

pub(super) const fn check(
    host: &Host<'_>,
    entries: &[EntryPoint<'_>],
    report: &mut Report,
) -> Result<(), Reported> {
    each!(entry in entries => if !matches!(kind_of(entry.info.stage), Some(kind) if same!(kind, host.kind)) {
        let args = [entry.info.label(), Text(entry.info.stage.name()), Text(host.kind.name())];
        report.message.write("{} is a {} stage, which a {} pipeline cannot have", &args);
        match only_kind(entries) {
            Some(kind) => report.message.help("use `Pipeline::{}`", &[Text(kind.constructor())]),
            None => report.message.help("link each pipeline as a `Program` of its own", &[]),
        }
        return Err(Reported);
    });
    let stages = Program::unchecked(entries).stages();
    let (has_control, has_evaluation) = (
        stages.contains(Stage::TessellationControl),
        stages.contains(Stage::TessellationEvaluation),
    );
    let needed = match host.kind {
        PipelineKind::Compute => Stage::Compute,
        PipelineKind::RayTracing => Stage::RayGeneration,
        _ if has_control && !has_evaluation => Stage::TessellationEvaluation,
        _ if has_evaluation && !has_control => Stage::TessellationControl,
        _ if stages.contains(Stage::Task) || stages.contains(Stage::Mesh) => Stage::Mesh,
        _ => Stage::Vertex,
    };
    if !stages.contains(needed) {
        report.message.write(
            "the {} pipeline has no {} stage",
            &[Text(host.kind.name()), Text(needed.name())],
        );
        report.message.help("link one into its `Program`", &[]);
        return Err(Reported);
    }
    each!(entry in entries => {
        let entry = entry.info;
        each!(payload in entry.payloads => attempt!(check_payload(payload, entry, entries, &mut report.message)));
        match entry.stage {
            Stage::Vertex => attempt!(vertex::check(entry, host.buffers, report)),
            Stage::Mesh if !host.buffers.is_empty() => {
                report.message.write("the pipeline has vertex buffers, but {} is a mesh stage, which reads none", &[entry.label()]);
                report.message.help("give `&[]`", &[]);
                return Err(Reported);
            }
            _ => {}
        }
    });
    Ok(())
}

impl PipelineKind {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Compute => "compute",
            Self::Graphics => "graphics",
            Self::RayTracing => "ray-tracing",
        }
    }

    const fn constructor(self) -> &'static str {
        match self {
            Self::RayTracing => "ray_tracing",
            _ => self.name(),
        }
    }
}

/// The kind of pipeline that all of `entries` belong to, if there is one.
const fn only_kind(entries: &[EntryPoint<'_>]) -> Option<PipelineKind> {
    let mut only = None;
    each!(entry in entries => match (kind_of(entry.info.stage), only) {
        (Some(kind), None) => only = Some(kind),
        (Some(kind), Some(earlier)) if same!(kind, earlier) => {}
        _ => return None,
    });
    only
}

const fn kind_of(stage: Stage) -> Option<PipelineKind> {
    use Stage as S;
    match stage {
        S::Compute => Some(PipelineKind::Compute),
        S::Vertex
        | S::TessellationControl
        | S::TessellationEvaluation
        | S::Geometry
        | S::Task
        | S::Mesh
        | S::Fragment => Some(PipelineKind::Graphics),
        S::RayGeneration | S::Intersection | S::AnyHit | S::ClosestHit | S::Miss | S::Callable => {
            Some(PipelineKind::RayTracing)
        }
        _ => None,
    }
}

/// Which hit or miss stage a ray reaches is decided at run time, so any sender will do.
const fn check_payload(
    received: &PayloadInfo,
    receiver: &EntryInfo,
    entries: &[EntryPoint<'_>],
    message: &mut Message,
) -> Result<(), Reported> {
    let kind = match (received.kind, receiver.stage) {
        (PayloadKind::IncomingRay, _) => PayloadKind::Ray,
        (PayloadKind::IncomingCallable, _) => PayloadKind::Callable,
        (PayloadKind::Task, Stage::Mesh) => PayloadKind::Task,
        _ => return Ok(()),
    };
    let mut nearest = None;
    each!(sender in entries => each!(sent in sender.info.payloads => if same!(sent.kind, kind) && !matches!(sender.info.stage, Stage::Mesh) {
        if sent.types == received.types && !sent.is_reordering_of(received) {
            return Ok(());
        } else if nearest.is_none() || sent.types == received.types {
            nearest = Some((sender.info, sent));
        }
    }));
    message.write(
        "{} receives the {} `{}`, but ",
        &[receiver.label(), Text(kind.name()), Text(received.text)],
    );
    match nearest {
        Some((sender, sent)) => {
            message.write(
                "{} sends `{}`",
                &[stage_label(sender, receiver), Text(sent.text)],
            );
            message.help("declare it once, in a file that both include", &[]);
        }
        None => {
            message.write("no stage sends one", &[]);
            message.help("link the stage that sends it, or leave this one out", &[]);
        }
    }
    Err(Reported)
}
