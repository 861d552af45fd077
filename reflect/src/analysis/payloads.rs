//! The payloads of task, mesh and ray-tracing stages, flattened to their members.

use alloc::{string::String, vec, vec::Vec};

use spirv::StorageClass;

use crate::binary::{Id, Instruction};
use crate::context::{Context, Kind, Ty};
use crate::error::Result;
use crate::spec::Sizes;
use crate::{Length, Payload, PayloadKind, PayloadMember};

pub(super) const CLASSES: [(StorageClass, PayloadKind); 5] = [
    (StorageClass::TaskPayloadWorkgroupEXT, PayloadKind::Task),
    (StorageClass::RayPayloadKHR, PayloadKind::Ray),
    (
        StorageClass::IncomingRayPayloadKHR,
        PayloadKind::IncomingRay,
    ),
    (StorageClass::CallableDataKHR, PayloadKind::Callable),
    (
        StorageClass::IncomingCallableDataKHR,
        PayloadKind::IncomingCallable,
    ),
];

/// Structs that each hold the previous one twice have exponentially many members.
const MOST_MEMBERS: usize = 1024;
const STEPS_PER_VISIT: usize = 64;

pub(super) fn payload<'a>(
    cx: &Context<'a>,
    sizes: &mut Sizes<'_, 'a>,
    kind: PayloadKind,
    variable: Instruction<'a>,
) -> Result<Payload> {
    let mut members = Vec::new();
    let mut pending: Vec<(Ty<'a>, Option<String>, u32)> = vec![];
    pending.extend(cx.data_type(variable)?.map(|ty| (ty, None, 0)));
    while let Some((ty, name, mut array_len)) =
        pending.pop().filter(|_| members.len() < MOST_MEMBERS)
    {
        cx.spend(STEPS_PER_VISIT)?;
        let (arrays, ty) = cx.peel_arrays(ty)?;
        for array in arrays {
            if let Ok(Length::Fixed(len) | Length::Specialized { default: len, .. }) =
                sizes.array_length(array)?
            {
                array_len = array_len.max(1).saturating_mul(len);
            }
        }
        if let Some((scalar, components, columns)) = ty.kind.shape() {
            members.push(PayloadMember {
                name,
                scalar,
                components,
                columns,
                array_len,
            });
        } else if let Kind::Struct = ty.kind {
            let types = cx.constituents(ty.at)?;
            let decorations = cx.member_decorations(ty.id, types.len())?;
            for (&id, decorations) in types.iter().zip(&decorations).rev() {
                pending.push((cx.ty(ty.at, Id(id))?, cx.name(decorations)?, array_len));
            }
        }
    }
    Ok(Payload { kind, members })
}
