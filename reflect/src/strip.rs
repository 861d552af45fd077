use alloc::{collections::BTreeSet, vec::Vec};

use spirv::{Decoration, Op};

use crate::binary::{Id, Instruction, Module, in_host_order};
use crate::edit::Writer;
use crate::error::{Error, Result};

/// Removes what a device does not need: names, lines, source text, non-semantic instructions, and
/// the decorations that exist only for reflection.
///
/// Ids stay the same, and a valid module stays valid. `debugPrintf` and `debugBreak` keep working.
/// The module may have either byte order; the result has the host's.
///
/// # Errors
///
/// If the module is malformed, or past one of the [`limits`](crate::limits).
///
/// ```
/// use spirv_inlay_reflect::{reflect, strip};
///
/// # let words = include!("../tests/example.rs.in");
/// let stripped = strip(&words)?;
/// assert!(stripped.len() < words.len());
///
/// let particles = &reflect(&stripped)?.resources[0];
/// assert_eq!((particles.binding, &particles.name), (2, &None));
/// # Ok::<(), spirv_inlay_reflect::Error>(())
/// ```
pub fn strip(words: &[u32]) -> core::result::Result<Vec<u32>, Error> {
    let words = in_host_order(words);
    let module = Module::parse(&words)?;
    let dependencies = Dependencies::of(&module)?;
    let mut out = Writer::new(&words);
    for instruction in module.instructions() {
        if dependencies.keeps(&module, instruction)? {
            out.copy(instruction);
        }
    }
    out.finish()
}

/// The imports, strings and extensions that the kept instructions depend on.
#[derive(Default)]
struct Dependencies {
    dropped_sets: BTreeSet<u32>,
    strings: BTreeSet<u32>,
    non_semantic_info: bool,
    forward_references: bool,
    id_or_string_decorations: bool,
}

impl Dependencies {
    fn of(module: &Module<'_>) -> Result<Self> {
        let mut dependencies = Self::default();
        for import in &module.outline.imports {
            match import.string(0)?.0.as_str() {
                "NonSemantic.DebugPrintf" | "NonSemantic.DebugBreak" => {
                    dependencies.non_semantic_info = true
                }
                name if name.starts_with("NonSemantic.")
                    || name == "DebugInfo"
                    || name == "OpenCL.DebugInfo.100" =>
                {
                    dependencies.dropped_sets.insert(import.defined_id()?.0);
                }
                _ => {}
            }
        }
        for instruction in module.instructions() {
            let ids = match instruction.op().filter(|_| instruction.is_known()) {
                Some(Op::DecorateId | Op::DecorateString | Op::MemberDecorateString) => {
                    dependencies.id_or_string_decorations |= !is_for_reflection(instruction)?;
                    continue;
                }
                Some(op @ (Op::ExtInst | Op::ExtInstWithForwardRefsKHR))
                    if !dependencies.drops(instruction) =>
                {
                    dependencies.forward_references |= op == Op::ExtInstWithForwardRefsKHR;
                    instruction.operands().get(2..).unwrap_or_default()
                }
                Some(_) => continue,
                None => instruction.operands(),
            };
            let is_string = |&id: &u32| {
                module
                    .definition(Id(id))
                    .is_some_and(|found| found.is(Op::String))
            };
            for id in ids.iter().copied().filter(is_string) {
                dependencies.strings.insert(id);
            }
        }
        Ok(dependencies)
    }

    /// Whether the instruction defines an id and is stripped.
    fn drops(&self, instruction: Instruction<'_>) -> bool {
        match (instruction.op(), instruction.words()) {
            (Some(Op::String), [_, id, ..]) => !self.strings.contains(id),
            (Some(Op::ExtInstImport), [_, set, ..])
            | (Some(Op::ExtInst | Op::ExtInstWithForwardRefsKHR), [_, _, _, set, ..]) => {
                self.dropped_sets.contains(set)
            }
            _ => false,
        }
    }

    fn keeps(&self, module: &Module<'_>, instruction: Instruction<'_>) -> Result<bool> {
        Ok(match instruction.op() {
            Some(
                Op::Name
                | Op::MemberName
                | Op::Line
                | Op::NoLine
                | Op::Source
                | Op::SourceContinued
                | Op::SourceExtension
                | Op::ModuleProcessed,
            ) => false,
            Some(
                Op::Decorate
                | Op::DecorateId
                | Op::DecorateString
                | Op::MemberDecorate
                | Op::MemberDecorateString,
            ) => {
                let target = module.definition(instruction.id(0)?);
                !is_for_reflection(instruction)? && !target.is_some_and(|target| self.drops(target))
            }
            Some(Op::Extension) => match instruction.string(0)?.0.as_str() {
                "SPV_GOOGLE_user_type" => false,
                "SPV_GOOGLE_hlsl_functionality1" | "SPV_GOOGLE_decorate_string" => {
                    self.id_or_string_decorations
                }
                "SPV_KHR_non_semantic_info" => self.non_semantic_info,
                "SPV_KHR_relaxed_extended_instruction" => self.forward_references,
                _ => true,
            },
            Some(Op::String | Op::ExtInstImport | Op::ExtInst | Op::ExtInstWithForwardRefsKHR) => {
                !self.drops(instruction)
            }
            _ => true,
        })
    }
}

fn is_for_reflection(decorate: Instruction<'_>) -> Result<bool> {
    let on_member = decorate.is(Op::MemberDecorate) || decorate.is(Op::MemberDecorateString);
    Ok(matches!(
        Decoration::from_u32(decorate.literal(if on_member { 2 } else { 1 })?),
        Some(Decoration::CounterBuffer | Decoration::UserSemantic | Decoration::UserTypeGOOGLE)
    ))
}
