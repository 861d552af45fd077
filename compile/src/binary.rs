//! Converts SPIR-V modules between bytes and words, and diagnoses damaged files.

use spirv_inlay_reflect::binary::Instruction;
use spirv_inlay_reflect::binary::spirv::{MAGIC_NUMBER as MAGIC, Op};
pub(crate) use spirv_inlay_reflect::binary::{HEADER_WORDS, whole_instructions};
use spirv_inlay_reflect::edit::{Writer, encode_string};

use crate::disk::{self, Text};
use crate::{Error, Stage};

pub(crate) fn has_magic(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC.to_le_bytes()) || bytes.starts_with(&MAGIC.to_be_bytes())
}

/// Copies a module of either byte order into host-order words. Spare bytes are dropped.
pub(crate) fn to_words(bytes: &[u8]) -> Vec<u32> {
    let mut words = vec![0u32; bytes.len() / 4];
    let whole = &bytes[..words.len() * 4];
    bytemuck::cast_slice_mut(&mut words).copy_from_slice(whole);
    if words.first() == Some(&MAGIC.swap_bytes()) {
        words.iter_mut().for_each(|word| *word = word.swap_bytes());
    }
    words
}

/// The module as little-endian bytes.
pub(crate) fn to_bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Reads the file called `name` as a module, or says how it was damaged.
pub(crate) fn decode(bytes: &[u8], name: &str) -> Result<Vec<u32>, Error> {
    if bytes.is_empty() {
        return Err(Error::new(format!("{name} is empty")).help("compile or copy it again"));
    }
    if !has_magic(bytes) {
        return Err(not_spirv(bytes, name));
    }
    let words = to_words(bytes);
    let spare_bytes = !bytes.len().is_multiple_of(4);
    match framing_error(&words) {
        None if !spare_bytes => Ok(words),
        _ if has_converted_line_endings(bytes) => Err(Error::new(format!(
            "{name} was damaged by line-ending conversion"
        ))
        .help("add `*.spv binary` to .gitattributes, then compile or copy the file again")),
        None => Err(Error::new(format!(
            "{name} has stray bytes after the module: its {} bytes are no multiple of 4",
            bytes.len()
        ))
        .help("an editor may have added a final newline: compile or copy the file again")),
        Some(problem) => {
            Err(Error::new(format!("{name} {problem}")).help("compile or copy it again"))
        }
    }
}

/// Why the module is not a complete sequence of instructions, if it is not.
fn framing_error(words: &[u32]) -> Option<String> {
    if words.len() < HEADER_WORDS {
        return Some("is cut short: it ends inside the header".to_owned());
    }
    let last = whole_instructions(words).last();
    let at = last.map_or(HEADER_WORDS, |it| it.word_offset() + it.words().len());
    let ends_with = |op: Op| last.is_some_and(|it| it.is(op));
    let has = |op: Op| ends_with(op) || whole_instructions(words).any(|it| it.is(op));
    let has_code = || !ends_with(Op::MemoryModel) && (has(Op::FunctionEnd) || !has(Op::EntryPoint));
    Some(match words.get(at).map(|first| *first as usize >> 16) {
        Some(0) => format!("is damaged: word {at} starts an empty instruction"),
        Some(count) if at + count > words.len() => {
            format!("is cut short: it ends inside the instruction at word {at}")
        }
        Some(_) => format!("is damaged: word {at} starts an instruction that has too few words"),
        None if has(Op::MemoryModel) && has_code() => return None,
        None => "is cut short: it ends before its code does".to_owned(),
    })
}

/// Whether line feeds were turned into CRLF, or the other way round.
fn has_converted_line_endings(bytes: &[u8]) -> bool {
    let is_whole = |bytes: Vec<u8>| {
        bytes.len().is_multiple_of(4) && framing_error(&to_words(&bytes)).is_none()
    };
    let (mut without_returns, mut with_returns) = (Vec::new(), Vec::new());
    let (mut pairs, mut lone_feeds) = (0, 0);
    for (at, &byte) in bytes.iter().enumerate() {
        if byte == b'\n' {
            with_returns.push(b'\r');
            if at > 0 && bytes[at - 1] == b'\r' {
                without_returns.pop();
                pairs += 1;
            } else {
                lone_feeds += 1;
            }
        }
        without_returns.push(byte);
        with_returns.push(byte);
    }
    // The byte 10 is common in a module, and hardly ever follows a 13 by chance.
    (pairs > 1 && lone_feeds == 0)
        || (pairs > 0 && is_whole(without_returns))
        || (lone_feeds > 0 && is_whole(with_returns))
}

/// The error for a file without the magic number, which says what kind of file it is.
fn not_spirv(bytes: &[u8], name: &str) -> Error {
    if let Some(error) = disk::lfs_pointer(bytes, name) {
        return error;
    }
    if bytes.len() < 4 && MAGIC.to_le_bytes().starts_with(bytes) {
        return Error::new(format!("{name} is cut short: it ends inside the header"));
    }
    if bytes.starts_with(b"\xFF\xFE\x03\x00") || bytes.starts_with(b"\xEF\xBB\xBF\x03\x02") {
        return Error::new(format!(
            "{name} is SPIR-V that was saved as text, which damaged it"
        ))
        .help("write it with the compiler's `-o`, not with `>` in PowerShell");
    }
    if bytes.starts_with(b"DXBC") {
        return Error::new(format!("{name} is a Direct3D shader, not SPIR-V"))
            .help("pass `-spirv` to dxc");
    }
    let is_text = |text: &String| !text.chars().any(|c| c.is_control() && !c.is_whitespace());
    let text = Text::decode(bytes.to_vec(), name).map(|it| it.text);
    match text.ok().filter(is_text) {
        Some(text) if text.contains("OpCapability") => Error::new(format!(
            "{name} is text, not a SPIR-V binary: it holds SPIR-V assembly"
        ))
        .help("rename it to end in `.spvasm`, and name it with `path:`"),
        Some(_) => Error::new(format!("{name} is text, not a SPIR-V binary"))
            .help("name source code with `path:`, under an extension such as `.comp` or `.hlsl`"),
        None => Error::new(format!(
            "{name} is not SPIR-V: it does not start with the magic number {MAGIC:#010x}"
        )),
    }
}

/// Passes the text of every `OpString` of a whole module through `edit`.
pub(crate) fn edit_strings(
    words: &[u32],
    edit: impl Fn(&str) -> String,
) -> Result<Vec<u32>, Error> {
    let mut out = Writer::new(words);
    for at in whole_instructions(words) {
        match at.is(Op::String).then(|| at.string(0)) {
            // Text that is not UTF-8 would lose bytes, so it stays.
            Some(Ok((text, _))) if encode_string(&text) == at.operands() => {
                out.put(
                    Op::String,
                    &[&at.words()[1..2], &encode_string(&edit(&text))],
                );
            }
            _ => out.copy(at),
        }
    }
    out.finish().map_err(|error| Error::new(error.to_string()))
}

/// Whether a compiler has garbled a string that matters. glslang 12 fills the rest of a word with
/// 0xFF after a byte outside ASCII, which in debug information matters only if it hits the final NUL.
pub(crate) fn has_garbled_string(words: &[u32], is_debug: bool) -> bool {
    let has_text = |at: &Instruction<'_>| {
        at.is(Op::String) || at.is(Op::SourceContinued) || at.is(Op::Source) && at.words().len() > 4
    };
    whole_instructions(words).filter(has_text).any(|at| {
        let from = if is_debug { at.words().len() - 1 } else { 1 };
        at.words()[from..].iter().any(|word| word >> 24 == 0xFF)
    })
}

/// The text of each instruction `op`, whose first operand is a string.
pub(crate) fn strings(words: &[u32], op: Op) -> impl Iterator<Item = String> {
    let all = whole_instructions(words).filter(move |at| at.is(op));
    all.filter_map(|at| Some(at.string(0).ok()?.0))
}

/// The stage of each entry point.
pub(crate) fn stages(words: &[u32]) -> Vec<Stage> {
    use spirv_inlay_reflect::Stage as Reflected;
    let stage = |model: u32| {
        Some(match Reflected::from_word(model) {
            Reflected::Vertex => Stage::Vertex,
            Reflected::TessellationControl => Stage::TessellationControl,
            Reflected::TessellationEvaluation => Stage::TessellationEvaluation,
            Reflected::Geometry => Stage::Geometry,
            Reflected::Fragment => Stage::Fragment,
            Reflected::Compute => Stage::Compute,
            Reflected::RayGeneration => Stage::RayGeneration,
            Reflected::Intersection => Stage::Intersection,
            Reflected::AnyHit => Stage::AnyHit,
            Reflected::ClosestHit => Stage::ClosestHit,
            Reflected::Miss => Stage::Miss,
            Reflected::Callable => Stage::Callable,
            Reflected::Task => Stage::Task,
            Reflected::Mesh => Stage::Mesh,
            _ => return None,
        })
    };
    let entries = whole_instructions(words).filter(|at| at.is(Op::EntryPoint));
    entries
        .filter_map(|at| stage(at.literal(0).ok()?))
        .collect()
}
