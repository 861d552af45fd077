//! The bindings and the blocks of all variants.

use spirv_inlay_reflect::{
    BlockVariable, Image, ImageFormat, Interface, Length, Resource, ResourceCount, Type, TypeIndex,
};

use super::types::{Merger, describe_length};
use super::{Among, Result, Sources, group};
use crate::probed::ListedStruct;
use crate::shader::Shader;
use crate::text::printable;

/// For one variant: where each item of its lists is in the merged ones.
#[derive(Clone, Default)]
pub(super) struct Places {
    pub resources: Vec<usize>,
    pub push_blocks: Vec<usize>,
    pub shader_records: Vec<usize>,
}

/// Gives the places of each variant.
pub(super) fn merge(
    sources: Sources<'_>,
    types: &mut Merger<'_>,
    interface: &mut Interface,
) -> Result<Vec<Places>> {
    let mut places = vec![Places::default(); sources.shaders.len()];
    let all = sources.all(|own| own.interface.resources.iter().enumerate());
    let mut groups = group(all, |variant, (_, resource)| {
        // Slang gives several resources one name, and a compiler may give them none.
        let (shader, place) = (&sources.shaders[variant], (resource.set, resource.binding));
        let name = shader.resource_name(resource);
        let namesakes = shader
            .interface
            .resources
            .iter()
            .filter(|it| shader.resource_name(it) == name);
        let is_made_up = name.is_none_or(|name| name.starts_with("__"));
        (name, (is_made_up || namesakes.count() > 1).then_some(place))
    });
    groups.sort_by_key(|among| (among[0].1.1.set, among[0].1.1.binding));
    interface.resources = gather(
        &groups,
        &mut places,
        |it| &mut it.resources,
        |among| resource(sources, types, among),
    )?;

    let mut blocks = |list: fn(&Shader) -> &Vec<BlockVariable>,
                      own: fn(&mut Places) -> &mut Vec<usize>| {
        // A stage has one such block, whatever a variant calls it.
        let are_several = sources.shaders.iter().any(|shader| list(shader).len() > 1);
        let groups = group(
            sources.all(|shader| list(shader).iter().enumerate()),
            |variant, (_, block)| {
                are_several.then(|| {
                    (
                        &block.name,
                        struct_name(&sources.shaders[variant], block.ty),
                    )
                })
            },
        );
        gather(&groups, &mut places, own, |among| {
            let mut merged = among[0].1.clone();
            merged.ty = types.block(
                among
                    .iter()
                    .map(|&(variant, it)| (variant, it.ty))
                    .collect(),
                "the block",
            )?;
            Ok(merged)
        })
    };
    interface.push_blocks = blocks(|it| &it.interface.push_blocks, |it| &mut it.push_blocks)?;
    interface.shader_records = blocks(
        |it| &it.interface.shader_records,
        |it| &mut it.shader_records,
    )?;

    let all = sources.all(|own| own.interface.heap_blocks.iter().copied());
    let heaps = group(all, |variant, ty| heap_name(&sources.shaders[variant], *ty));
    let heaps = heaps
        .into_iter()
        .map(|among| types.block(among, "the heap's block"));
    interface.heap_blocks = heaps.collect::<Result<_>>()?;
    Ok(places)
}

/// Merges each group, whose items have their positions in their variants' own lists.
fn gather<'a, T>(
    groups: &[Among<(usize, &'a T)>],
    places: &mut [Places],
    own: fn(&mut Places) -> &mut Vec<usize>,
    mut merge: impl FnMut(&Among<&'a T>) -> Result<T>,
) -> Result<Vec<T>> {
    let merged = groups.iter().enumerate().map(|(place, among)| {
        for &(variant, (position, _)) in among {
            let list = own(&mut places[variant]);
            list.resize(list.len().max(position + 1), 0);
            list[position] = place;
        }
        merge(
            &among
                .iter()
                .map(|&(variant, (_, item))| (variant, item))
                .collect(),
        )
    });
    merged.collect()
}

fn struct_name(shader: &Shader, ty: TypeIndex) -> Option<&str> {
    match &shader.interface[ty] {
        Type::Struct(own) => own.name.as_deref(),
        _ => None,
    }
}

/// Slang calls every `StructuredBuffer` alike, so its element counts too.
fn heap_name(shader: &Shader, ty: TypeIndex) -> impl Clone + Eq + std::hash::Hash {
    let first = match &shader.interface[ty] {
        Type::Struct(own) => own
            .members
            .first()
            .map(|member| &shader.interface[member.ty]),
        _ => None,
    };
    let element = match first {
        Some(&Type::Array {
            element, stride, ..
        }) => Some((struct_name(shader, element), stride)),
        _ => None,
    };
    (struct_name(shader, ty), element)
}

fn resource(
    sources: Sources<'_>,
    types: &mut Merger<'_>,
    among: &Among<&Resource>,
) -> Result<Resource> {
    let mut merged = among[0].1.clone();
    let name = printable(
        sources.shaders[among[0].0]
            .resource_name(&merged)
            .unwrap_or("a binding"),
    );
    let subject = format!("`{name}`");
    let help = "give it one set and binding in every variant";
    sources.agree(
        among,
        |_, it| (it.set, it.binding),
        &subject,
        |(set, binding)| format!("is at set {set}, binding {binding}"),
        help,
    )?;

    let help = "give each a name and a binding of its own, or make the two members of `shaders:`, each with a set of its own";
    sources.agree(
        among,
        |_, it| it.kind,
        &subject,
        |kind| format!("is of the kind {kind}"),
        help,
    )?;
    sources.agree(
        among,
        |_, it| it.image.map(describe_image),
        &subject,
        |it| it.clone().unwrap_or_default(),
        help,
    )?;
    // The layout has the longest of fixed arrays, whose lengths may follow the code.
    let count = |variant, it: &&Resource| match it.count {
        ResourceCount::One => None,
        ResourceCount::Array(length @ Length::Specialized { .. }) => {
            Some(Some(types.nodes().length(variant, length)))
        }
        ResourceCount::Array(_) => Some(None),
    };
    let describe = |count: &Option<Option<Length>>| match count {
        None => "is one descriptor".to_owned(),
        Some(None) => "is an array".to_owned(),
        Some(Some(length)) => describe_length(*length),
    };
    let specialized = sources
        .agree(among, count, &subject, describe, help)?
        .flatten();
    for (_, own) in among {
        merged.count = match (merged.count, own.count) {
            (ResourceCount::Array(Length::Fixed(a)), ResourceCount::Array(Length::Fixed(b))) => {
                ResourceCount::Array(Length::Fixed(a.max(b)))
            }
            (ResourceCount::Array(Length::Fixed(_)), count) | (count, _) => count,
        };
        merged.declared = merged.declared.union(own.declared);
        merged.is_comparison |= own.is_comparison;
        if let (Some(image), Some(own)) = (&mut merged.image, own.image) {
            image.depth |= own.depth;
        }
    }
    merged.count = specialized.map_or(merged.count, ResourceCount::Array);
    let blocks = Vec::from_iter(
        among
            .iter()
            .filter_map(|&(variant, it)| Some((variant, it.block?))),
    );
    merged.block = (!blocks.is_empty())
        .then(|| types.block(blocks, &name))
        .transpose()?;
    Ok(merged)
}

/// Without whether it holds depths, which glslang takes from the code.
fn describe_image(image: Image) -> String {
    let multisampled = if image.multisampled {
        "multisampled "
    } else {
        ""
    };
    let array = if image.arrayed { " array" } else { "" };
    let format = match image.format {
        ImageFormat::Unknown => String::new(),
        format => format!(" with the format {format}"),
    };
    format!(
        "is a {multisampled}{}{array} image of `{}`{format}",
        image.dimension, image.sampled_type
    )
}

pub(super) fn merge_listed(
    sources: Sources<'_>,
    types: &mut Merger<'_>,
) -> Result<Vec<ListedStruct>> {
    let name = |variant, listed: &&ListedStruct| struct_name(&sources.shaders[variant], listed.ty);
    let merged = group(sources.all(|own| &own.listed), name)
        .into_iter()
        .map(|among| {
            let name = printable(name(among[0].0, &among[0].1).unwrap_or_default());
            let ty = types.block(
                among
                    .iter()
                    .map(|&(variant, it)| (variant, it.ty))
                    .collect(),
                &name,
            )?;
            let help = "declare all its members in every variant, outside any condition";
            let stride = sources.agree(
                &among,
                |_, it| it.stride,
                &format!("`{name}`"),
                |it| format!("has a stride of {it} bytes"),
                help,
            )?;
            Ok(ListedStruct { ty, stride })
        });
    merged.collect()
}
