//! Where wgpu asks more of a pipeline than Vulkan does.

use super::{Error, browser::is_webgpu};
use alloc::{format, string::String, vec::Vec};
use core::pin::pin;
use core::task::{Context, Poll, Waker};
use naga::{Binding, TypeInner};
use spirv_inlay_core::adapter::refuse;
use spirv_inlay_core::{EntryPoint, Stage};
use wgpu::{Device, ErrorFilter};

const FILTERS: [ErrorFilter; 3] = [
    ErrorFilter::OutOfMemory,
    ErrorFilter::Internal,
    ErrorFilter::Validation,
];

/// Runs `create`, and waits for what the device has against it. `subject` names the result.
pub(super) async fn awaiting<T>(
    device: &Device,
    subject: &str,
    create: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Error> {
    let (created, verdicts) = {
        let [outer, middle, inner] = FILTERS.map(|filter| device.push_error_scope(filter));
        (create(), [inner.pop(), middle.pop(), outer.pop()])
    };
    for verdict in verdicts {
        if let (Some(error), Ok(_)) = (verdict.await, &created) {
            refuse!(
                Unsupported,
                "the browser refuses {subject}: {}",
                advised(&error)
            );
        }
    }
    created
}

/// Runs `create`, and returns what wgpu has against it, which would otherwise be a panic. WebGPU answers
/// later, to [`awaiting`] or to the device's own handler.
pub(super) fn catching<T>(device: &Device, create: impl FnOnce() -> T) -> Result<T, wgpu::Error> {
    if is_webgpu(device) {
        return Ok(create());
    }
    let scopes = FILTERS.map(|filter| device.push_error_scope(filter));
    let mut result = Ok(create());
    for scope in scopes.into_iter().rev() {
        let popped = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop()));
        if let Poll::Ready(Some(error)) = popped {
            result = Err(error);
        }
    }
    result
}

/// [`catching`], for a part of the pipeline of `source`.
pub(super) fn reporting<T>(
    device: &Device,
    source: &str,
    create: impl FnOnce() -> T,
) -> Result<T, Error> {
    catching(device, create).or_else(|error| {
        refuse!(
            Unsupported,
            "wgpu refuses the pipeline of {source}: {}",
            advised(&error)
        )
    })
}

/// wgpu's message, and our remedy where an attribute is one.
pub(super) fn advised(error: &wgpu::Error) -> String {
    let text = format!("{error}");
    let help = match text.to_lowercase().contains("filter") {
        true => {
            "\nhelp: say what the texture and its sampler do with `#[inlay(filterable = false)]` or `= true` on \
                 their fields. A sampler that does not filter has `Nearest` for all three filters"
        }
        false => "",
    };
    format!("{}{help}", text.trim_end())
}

/// Vulkan reads `flat` and its like from the fragment stage alone. wgpu wants both stages to agree.
pub(super) fn require_same_interpolation(
    vertex: (EntryPoint<'_>, &Qualifiers),
    fragment: (EntryPoint<'_>, &Qualifiers),
) -> Result<(), Error> {
    for (location, theirs) in fragment.1 {
        if let Some((_, ours)) =
            (vertex.1.iter()).find(|(at, ours)| at == location && ours != theirs)
        {
            let input = fragment
                .0
                .inputs()
                .filter(|input| input.location() <= *location)
                .last();
            refuse!(
                Unsupported,
                "`{}` at location {location} is `{ours}` in {} and `{theirs}` in {}, but wgpu needs the same in both\nhelp: declare it alike in both",
                input.map_or("", |input| input.name()),
                vertex.0.source_name(),
                fragment.0.source_name()
            );
        }
    }
    Ok(())
}

/// Of a vertex stage's outputs, or a fragment stage's inputs, by location.
pub(super) type Qualifiers = Vec<(u32, String)>;

pub(super) fn qualifiers(entry: EntryPoint<'_>, module: &naga::Module) -> Qualifiers {
    let stage = match entry.stage() {
        Stage::Vertex => naga::ShaderStage::Vertex,
        _ => naga::ShaderStage::Fragment,
    };
    let mut bindings: Vec<&Binding> = Vec::new();
    for own in module
        .entry_points
        .iter()
        .filter(|own| own.stage == stage && own.name == entry.name())
    {
        let result = own
            .function
            .result
            .as_ref()
            .map(|result| &module.types[result.ty].inner);
        match (stage, result) {
            (naga::ShaderStage::Fragment, _) => bindings.extend(
                own.function
                    .arguments
                    .iter()
                    .flat_map(|input| &input.binding),
            ),
            (_, Some(TypeInner::Struct { members, .. })) => {
                bindings.extend(members.iter().flat_map(|member| &member.binding))
            }
            _ => {}
        }
    }
    let described = bindings.into_iter().filter_map(|binding| {
        let Binding::Location {
            location,
            interpolation,
            sampling,
            ..
        } = binding
        else {
            return None;
        };
        let interpolation = match interpolation {
            Some(naga::Interpolation::Flat) => "flat",
            Some(naga::Interpolation::Linear) => "noperspective",
            _ => "smooth",
        };
        let sampling = match sampling {
            Some(naga::Sampling::Centroid) => "centroid ",
            Some(naga::Sampling::Sample) => "sample ",
            _ => "",
        };
        Some((*location, format!("{sampling}{interpolation}")))
    });
    described.collect()
}
