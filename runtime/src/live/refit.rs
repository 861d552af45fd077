//! The interface of a reloaded entry point.
//!
//! It lists every binding and push block that the built one did, used or not, so layouts that are
//! made from it stay compatible with the sets that the program has.

use crate::__private::{
    BindingInfo, EntryInfo, FieldLen, Host, PayloadInfo, PushInfo, Shallow, TypeLayout,
    VariableInfo,
};
use crate::adapter::reflect::{Length, ResourceCount, Sampling};
use crate::{AnyBinding, Binding, EntryPoint, ImageInfo, Stage};
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::{boxed::Box, format, vec, vec::Vec};
use spirv_inlay_codegen::reload::{Entry, Push, Reloaded, Used, Variable};
use std::sync::{Mutex, PoisonError};

const REBUILD: &str =
    "help: the running program may not supply it, so rebuild it, or undo the change";

/// The interface for `built`, which is one of `stages`.
pub(super) fn entry<'a>(
    built: &EntryPoint<'a>,
    reloaded: &Reloaded,
    stages: &[EntryPoint<'_>],
    host: Option<&Host<'_>>,
) -> Result<&'a EntryInfo, String> {
    let (old, source) = (narrowed(built), built.source_name());
    let mut entries = reloaded.entries.iter();
    let new = entries.find(|entry| entry.name == built.name() && entry.stage == old.stage);
    let new = new.ok_or_else(|| format!("{source} has lost the entry point `{}`", built.name()))?;

    let mut bindings = old.bindings.to_vec();
    for used in new.bindings.iter().filter(|used| used.is_referenced) {
        let info =
            declaration(old, used, host).ok_or_else(|| explain(old, used, host.is_some()))?;
        check_length(info, used, source, host)?;
        let was = bindings.iter().find(|own| is_in_place(own.__info(), used));
        let access = was.map_or(used.access, |was| was.access().union(used.access));
        let before = was.map_or(Sampling::Never, |was| was.sampling());
        // A set follows the pipeline's layout. A bind group of the user's cannot.
        if used.sampling > before
            && host.is_none()
            && cfg!(any(feature = "wgpu-30", feature = "wgpu-31"))
        {
            let name = &used.name;
            return Err(format!(
                "{source} now samples with `{name}` in a way that changes its layout on wgpu\n{REBUILD}"
            ));
        }
        let binding = Binding::<()>::new(info)
            .used(access)
            .sampled(before.max(used.sampling));
        bindings.retain(|own| !is_in_place(own.__info(), used));
        bindings.push(binding);
    }
    bindings.sort_by_key(|own| {
        (
            own.__info().key(),
            old.bindings
                .iter()
                .position(|was| was.__info().name == own.__info().name),
        )
    });

    let push = match (&old.push, &new.push) {
        (Some(old), new) => Some(PushInfo {
            is_referenced: old.is_referenced || new.as_ref().is_some_and(|new| new.is_referenced),
            ..old.clone()
        }),
        (None, Some(new)) if new.is_referenced => {
            Some((host.and_then(|_| push_block(new, stages))).ok_or_else(|| {
                format!(
                    "{source} now uses push constants, and did not when it was built\n{REBUILD}"
                )
            })?)
        }
        (None, _) => None,
    };
    // The recipe's facts are about all variants together, so one may gain an input that another has.
    let mut inputs = Vec::from_iter(old.inputs);
    let of_any = old.variants.map_or(&[][..], |it| it.get().union.inputs);
    for Variable {
        name, reflected, ..
    } in new.inputs.iter().filter(|_| old.stage == Stage::Vertex)
    {
        let is_it = |it: &&VariableInfo| {
            (it.name, it.location, it.component) == (name, reflected.location, reflected.component)
        };
        match of_any
            .iter()
            .find(is_it)
            .filter(|_| !inputs.iter().any(is_it))
        {
            Some(input) if host.is_some() => inputs.push(input),
            Some(_) => return Err(format!("{source} now has the input `{name}`\n{REBUILD}")),
            None => {}
        }
    }
    inputs.sort_by_key(|it| (it.location, it.component));
    Ok(intern(old, new, bindings, push, &inputs))
}

/// Its interface with only the bindings of its own variant, from which a layout may have been made.
fn narrowed<'a>(entry: &EntryPoint<'a>) -> &'a EntryInfo {
    let Some(variants) = entry.__info().variants else {
        return entry.__info();
    };
    let all = variants.get().union.bindings;
    let is_own = |it: &AnyBinding<'_>| {
        entry
            .bindings()
            .any(|own| core::ptr::eq(own.__info(), it.__info()))
    };
    let (own, others): (Vec<AnyBinding<'static>>, Vec<_>) = all.iter().partition(|it| is_own(it));
    let (info, places) = (
        entry.__info(),
        Vec::from_iter(own.iter().map(|it| &raw const *it.__info())),
    );
    interned(format!("{info:p} has {places:?}"), || EntryInfo {
        bindings: own.leak(),
        unused: [&[Shallow::new(&*others.leak())], info.unused]
            .concat()
            .leak(),
        push: info.push.clone(),
        ..*info
    })
}

/// An interface is made of `'static` data, so each distinct one is kept for good. Editing the code of
/// a shader gives the same few again and again.
fn interned(key: String, make: impl FnOnce() -> EntryInfo) -> &'static EntryInfo {
    static KNOWN: Mutex<BTreeMap<String, &'static EntryInfo>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known
        .entry(key)
        .or_insert_with(|| Box::leak(Box::new(make())))
}

/// glslang gives `textures[]` a fixed length if only constants index it, and that follows the code.
fn check_length(
    built: &BindingInfo,
    used: &Used,
    source: &str,
    host: Option<&Host<'_>>,
) -> Result<(), String> {
    let (Some(was), ResourceCount::Array(now)) = (built.array, used.resource.count) else {
        return Ok(());
    };
    let mut sets = host.iter().flat_map(|host| host.sets);
    let field = sets.find_map(|set| Some(set.bindings[set.field_at(built)?].field.get()));
    let fits = match (was, now, field) {
        // The recipe's facts have compared the formulas.
        (Length::Specialized { .. }, Length::Specialized { .. }, _) => true,
        (Length::Specialized { .. }, ..) | (_, Length::Specialized { .. }, _) => false,
        (Length::Fixed(_), Length::Fixed(_), Some(field))
            if !matches!(field.ty.len, FieldLen::Vec) =>
        {
            was == now
        }
        (_, Length::Fixed(len), Some(field)) => len <= field.descriptor_count(),
        (Length::Fixed(_), _, None) => was == now,
        _ => true,
    };
    let shown = |length: Length| match length {
        Length::Fixed(len) => len.to_string(),
        Length::Specialized { .. } => "specialized".to_string(),
        Length::Runtime => "any length".to_string(),
    };
    let supplied = field.map(|field| format!("\n  the set has: {}", field.descriptor_count()));
    let (name, was, now) = (&used.name, shown(was), shown(now));
    fits.then_some(()).ok_or_else(|| {
        let supplied = supplied.unwrap_or_default();
        format!("the length of `{name}` in {source} has changed\n  built: {was}\n  saved: {now}{supplied}\n{REBUILD}")
    })
}

fn is_in_place(info: &BindingInfo, used: &Used) -> bool {
    (info.name, info.set, info.binding) == (&used.name, used.resource.set, used.resource.binding)
}

fn unused(entry: &EntryInfo) -> impl Iterator<Item = &'static AnyBinding<'static>> {
    entry.unused.iter().flat_map(|run| run.get())
}

/// One that the program was compiled with. Only a `Pipeline` tells what else the host supplies.
fn declaration(
    old: &EntryInfo,
    used: &Used,
    host: Option<&Host<'_>>,
) -> Option<&'static BindingInfo> {
    let unused = unused(old).filter(|_| host.is_some());
    let own = old
        .bindings
        .iter()
        .chain(unused)
        .map(|own| (own.__info(), true));
    let sets = host
        .iter()
        .flat_map(|host| host.sets)
        .flat_map(|set| &set.bindings);
    let resource = &used.resource;
    let image = resource.image.map(|it| {
        ImageInfo::new(
            it.dimension,
            it.format,
            it.sampled_type,
            [it.arrayed, it.multisampled, it.depth],
        )
    });
    let fits = |&(info, is_own): &(&BindingInfo, bool)| {
        let has_length = match (info.array, resource.count) {
            // Each compile numbers its nodes anew. The recipe's facts have compared the formulas.
            (
                Some(Length::Specialized { .. }),
                ResourceCount::Array(Length::Specialized { .. }),
            ) => is_own,
            (length, ResourceCount::Array(_)) => length.is_some(),
            (length, ResourceCount::One) => length.is_none(),
        };
        is_in_place(info, used)
            && has_length
            && (info.kind, info.declared, info.image) == (resource.kind, resource.declared, image)
            && (info.block.and_then(fingerprint), info.is_comparison)
                == (used.fingerprint, resource.is_comparison)
    };
    own.chain(sets.map(|field| (field.info.get(), false)))
        .find(fits)
        .map(|(info, _)| info)
}

fn explain(old: &EntryInfo, used: &Used, has_host: bool) -> String {
    let (source, name, resource) = (old.module.source, &used.name, &used.resource);
    let declared = old
        .bindings
        .iter()
        .chain(unused(old))
        .find(|own| is_in_place(own.__info(), used));
    let sampling = |is_comparison: bool| {
        if is_comparison {
            "with a depth comparison"
        } else {
            "without a depth comparison"
        }
    };
    match declared {
        Some(own) if own.is_used() && own.__info().is_comparison != resource.is_comparison => {
            let (was, now) = (
                sampling(own.__info().is_comparison),
                sampling(resource.is_comparison),
            );
            format!("`{name}` in {source} was sampled {was}, and now is {now}\n{REBUILD}")
        }
        _ => {
            let (set, binding, kind) = (resource.set, resource.binding, resource.kind);
            let reason = match has_host {
                true => "no set of the pipeline was compiled for that declaration",
                false => {
                    "it did not when it was built, and only a `Live` of a `Pipeline` knows what else is supplied"
                }
            };
            format!(
                "{source} now uses `{name}` ({kind}) at set {set}, binding {binding}, but {reason}\n{REBUILD}"
            )
        }
    }
}

fn fingerprint(block: TypeLayout) -> Option<u64> {
    match block {
        TypeLayout::Struct(layout) => Some(layout.fingerprint),
        _ => None,
    }
}

/// The same block, as any stage declared it.
fn push_block(new: &Push, stages: &[EntryPoint<'_>]) -> Option<PushInfo> {
    let mut blocks = stages.iter().flat_map(|stage| {
        stage
            .__info()
            .push
            .iter()
            .map(|push| &push.block)
            .chain(stage.__info().unused_pushes)
    });
    blocks.find_map(|&block| match block {
        TypeLayout::Struct(layout) if layout.fingerprint == new.fingerprint => Some(PushInfo {
            name: layout.name,
            range: new.range.clone(),
            block,
            is_referenced: true,
        }),
        _ => None,
    })
}

fn intern(
    old: &EntryInfo,
    new: &Entry,
    bindings: Vec<AnyBinding<'static>>,
    push: Option<PushInfo>,
    vertex_inputs: &[&VariableInfo],
) -> &'static EntryInfo {
    let uses = Vec::from_iter(bindings.iter().map(|own| {
        (
            &raw const *own.__info(),
            own.access(),
            own.is_used(),
            own.sampling(),
        )
    }));
    let pushed = push
        .as_ref()
        .map(|push| (fingerprint(push.block), push.is_referenced));
    let key = format!(
        "{old:p} {:?}",
        (
            uses,
            pushed,
            &new.inputs,
            &new.outputs,
            &new.payloads,
            new.can_discard
        )
    );
    interned(key, || {
        let is_unused = |own: &&AnyBinding<'static>| {
            !bindings.iter().any(|used| {
                (used.__info().key(), used.__info().name) == (own.__info().key(), own.__info().name)
            })
        };
        let still_unused = Vec::from_iter(unused(old).filter(is_unused).copied());
        let payloads = new.payloads.iter().map(|it| PayloadInfo {
            kind: it.kind,
            text: it.text.clone().leak(),
            types: it.types,
            names: it.names,
        });
        EntryInfo {
            unused: vec![Shallow::new(&*still_unused.leak())].leak(),
            bindings: bindings.leak(),
            push,
            payloads: Vec::from_iter(payloads).leak(),
            // Those that the compiler has dropped keep their attributes.
            inputs: if old.stage == Stage::Vertex {
                Vec::from_iter(vertex_inputs.iter().map(|it| VariableInfo { ..**it })).leak()
            } else {
                variables(&new.inputs)
            },
            outputs: variables(&new.outputs),
            can_discard: new.can_discard,
            ..*old
        }
    })
}

fn variables(list: &[Variable]) -> &'static [VariableInfo] {
    let infos = list.iter().map(
        |Variable {
             name,
             ty,
             reflected: it,
         }| VariableInfo {
            name: name.clone().leak(),
            ty: ty.clone().leak(),
            location: it.location,
            component: it.component,
            index: it.index,
            scalar: it.scalar,
            components: it.components,
            columns: it.columns,
            array_len: it.array_len,
            patch: it.patch,
            per_primitive: it.per_primitive,
            wrapped_matrix: it.wrapped_matrix,
            needs_order: false,
        },
    );
    Vec::from_iter(infos).leak()
}
