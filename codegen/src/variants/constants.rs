//! The constants of `consts:`, which may differ between variants.

use super::{Result, Sources, group};
use crate::probed::Constant;
use crate::text::printable;

/// A name, and what it is in each variant that has it.
type Differing = (String, Vec<Option<Constant>>);

/// The constants that have one value wherever they are declared, and the others.
pub(super) fn merge(sources: Sources<'_>) -> Result<(Vec<Constant>, Vec<Differing>)> {
    let (mut same, mut differing) = (Vec::new(), Vec::new());
    for among in group(
        sources.all(|own| own.constants.iter().flatten()),
        |_, it| &it.name,
    ) {
        let (first, dialect) = (among[0].1, sources.shaders[0].dialect);
        let ty = |_, it: &&Constant| {
            let lens = it.value.axes.iter().map(|(_, len)| format!("[{len}]"));
            dialect.vector(it.value.scalar, 1) + &String::from_iter(lens)
        };
        let (subject, help) = (
            format!("`{}`", printable(&first.name)),
            "give it one type in every variant, or take it out of `consts`",
        );
        sources.agree(&among, ty, &subject, |ty| format!("is `{ty}`"), help)?;
        if among
            .iter()
            .all(|(_, it)| it.value.bits == first.value.bits)
        {
            same.push(first.clone());
            continue;
        }
        let mut each = vec![None; sources.shaders.len()];
        among
            .iter()
            .for_each(|&(variant, own)| each[variant] = Some(own.clone()));
        differing.push((first.name.clone(), each));
    }
    Ok((same, differing))
}
