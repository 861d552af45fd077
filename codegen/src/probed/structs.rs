//! The structs that `structs:` asks for, and what a header declares.

use std::collections::HashSet;

use spirv_inlay_compile::{BlockLayout, Probed};
use spirv_inlay_reflect::{Interface, Length, Type, TypeIndex};

use crate::report::Report;
use crate::tokens::{Given, Token};

/// A struct that no block need hold.
pub(crate) struct ListedStruct {
    pub ty: TypeIndex,
    /// In an array.
    pub stride: u32,
}

/// Copies the `listed` structs, and what they point to, from a probe's interface into `own`.
pub(crate) fn adopt_structs(
    own: &mut Interface,
    probe: &Interface,
    listed: &[Given<(String, BlockLayout)>],
    report: &mut Report<Token>,
) -> Vec<ListedStruct> {
    let first = own.types.len() as u32;
    let moved = |index: TypeIndex| TypeIndex(first + index.0);
    for mut ty in probe.types.iter().cloned() {
        parts(&mut ty)
            .into_iter()
            .for_each(|part| *part = moved(*part));
        own.types.push(ty);
    }

    let (mut structs, mut reached) = (Vec::new(), HashSet::new());
    for (
        index,
        Given {
            value: (name, _),
            token,
        },
    ) in listed.iter().enumerate()
    {
        let Some((ty, stride)) = element(probe, index) else {
            report.error(*token, format!("`{name}` is not a struct"));
            continue;
        };
        let mut pending = vec![ty];
        while let Some(part) = pending.pop() {
            if !reached.insert(part) {
                continue;
            }
            if let Type::Array {
                length: Length::Specialized { .. },
                ..
            } = probe[part]
            {
                report.error(*token, format!("`{name}` has an array that a specialization constant sizes, so it has no one layout"));
            }
            pending.extend(
                parts(&mut probe[part].clone())
                    .into_iter()
                    .map(|part| *part),
            );
        }
        // The name of a `buffer_reference` block stands for a pointer to it.
        if matches!(probe[ty], Type::Struct(_)) {
            structs.push(ListedStruct {
                ty: moved(ty),
                stride,
            });
        }
    }
    for mut pointee in probe
        .pointees
        .iter()
        .copied()
        .filter(|pointee| reached.contains(&pointee.ty))
    {
        (pointee.ty, pointee.has_unknown_stride) = (moved(pointee.ty), false);
        own.pointees.push(pointee);
    }
    structs
}

/// Takes out of a header's interface all that is the probe's, or that needs a module.
pub(crate) fn keep_header(interface: &mut Interface, struct_count: usize) {
    let variables: Vec<Option<String>> = (0..struct_count)
        .map(|index| Some(Probed::struct_variable(index)))
        .collect();
    interface
        .resources
        .retain(|resource| !variables.contains(&resource.name));
    interface.entry_points.clear();
    interface.spec_constants.clear();
    interface.sizes.clear();
}

/// The element and the stride of the array in the probe's buffer for one struct.
fn element(probe: &Interface, index: usize) -> Option<(TypeIndex, u32)> {
    let variable = Some(Probed::struct_variable(index));
    let block = probe
        .resources
        .iter()
        .find(|resource| resource.name == variable)?
        .block?;
    let Type::Struct(block) = &probe[block] else {
        return None;
    };
    match probe[block.members.first()?.ty] {
        Type::Array {
            element, stride, ..
        } if matches!(probe[element], Type::Struct(_) | Type::Address { .. }) => {
            Some((element, stride))
        }
        _ => None,
    }
}

fn parts(ty: &mut Type) -> Vec<&mut TypeIndex> {
    match ty {
        Type::Array { element, .. } => vec![element],
        Type::Address { target, .. } => target.iter_mut().collect(),
        Type::Struct(source) => source
            .members
            .iter_mut()
            .map(|member| &mut member.ty)
            .collect(),
        _ => Vec::new(),
    }
}
