//! Gets back the parameters that shaderc drops from HLSL because nothing reads them.
//!
//! A probe that uses every global gives their declarations, which are copied into the reference
//! build. Its entry point and its bindings stay as they are.

use std::collections::{BTreeSet, HashSet};

use super::questions::Question;
use super::{Asker, graft};
use crate::binary;
use crate::compilers::Compiler;
use crate::job::Job;
use crate::source::names::{self, Kind};

/// `None` if the module lacks nothing, or the compiler cannot say: the shader works without.
pub(crate) fn with_unused(compiler: &Compiler, job: &Job, module: &[u32]) -> Option<Vec<u32>> {
    let text = compiler.preprocess(&job.bundle, &job.settings).ok()? + "\n";
    let is_parameter = |offset: usize| {
        let start = text[..offset]
            .rsplit([';', '{', '}'])
            .next()
            .unwrap_or_default();
        !(start.split_whitespace()).any(|it| {
            matches!(
                it,
                "static" | "groupshared" | "typedef" | "cbuffer" | "tbuffer"
            )
        })
    };
    let globals: BTreeSet<&str> = (names::in_text(&text, 0).into_iter())
        .filter(|name| name.kind == Kind::Value && is_parameter(name.offset))
        .map(|name| name.text)
        .collect();
    let kept: HashSet<String> = binary::instructions(module)
        .filter_map(|(opcode, operands)| match (opcode, operands) {
            (binary::OP_NAME, [_, name @ ..]) => Some(binary::text(name)),
            _ => None,
        })
        .chain(graft::cbuffer_members(module))
        .collect();
    if globals.iter().all(|name| kept.contains(*name)) {
        return None;
    }
    let mut questions = globals
        .iter()
        .map(|name| Question::Keep((*name).to_owned()))
        .collect();
    let probe = Asker::new(compiler, job)
        .ask_all(&mut questions, &[])
        .ok()?;
    graft::missing_variables(module, &probe)
}
