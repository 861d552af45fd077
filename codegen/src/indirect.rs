//! Which structs start with the members of an indirect command.

use spirv_inlay_reflect::Scalar::{self, I32, U32};

use crate::names::folded;

/// A 32-bit member: its names in Vulkan and in WebGPU, [`folded`], and its type.
type Member = (&'static [&'static str], Scalar);

/// By the name of their trait.
#[rustfmt::skip]
const COMMANDS: [(&str, &[Member]); 4] = [
    ("Draw", &[(&["vertexcount"], U32), (&["instancecount"], U32), (&["firstvertex"], U32), (&["firstinstance"], U32)]),
    ("DrawIndexed", &[
        (&["indexcount"], U32), (&["instancecount"], U32), (&["firstindex"], U32),
        (&["vertexoffset", "basevertex"], I32), (&["firstinstance"], U32),
    ]),
    ("Dispatch", &[(&["x", "workgroupcountx"], U32), (&["y", "workgroupcounty"], U32), (&["z", "workgroupcountz"], U32)]),
    ("DrawMeshTasks", &[(&["groupcountx"], U32), (&["groupcounty"], U32), (&["groupcountz"], U32)]),
];

/// The trait of the command whose members have the first of these names, and their types.
pub(crate) fn command_named<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
) -> Option<(&'static str, Vec<Scalar>)> {
    let (command, members) = COMMANDS.into_iter().find(|(_, members)| {
        let mut names = names.clone().map(folded);
        (members.iter()).all(|(known, _)| names.next().is_some_and(|name| known.contains(&&*name)))
    })?;
    Some((command, members.iter().map(|(_, scalar)| *scalar).collect()))
}
