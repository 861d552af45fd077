//! Converts SPIR-V modules between bytes and words, and diagnoses damaged files.

use crate::disk::{self, Text};
use crate::{Error, Stage};

const MAGIC: u32 = 0x0723_0203;
pub(crate) const HEADER_WORDS: usize = 5;
pub(crate) const OP_NAME: u32 = 5;
const OP_STRING: u32 = 7;
pub(crate) const OP_EXTENSION: u32 = 10;
const OP_MEMORY_MODEL: u32 = 14;
const OP_ENTRY_POINT: u32 = 15;
pub(crate) const OP_CAPABILITY: u32 = 17;
const OP_FUNCTION_END: u32 = 56;
pub(crate) const OP_EXECUTION_MODE_ID: u32 = 331;
pub(crate) const OP_DECORATE_ID: u32 = 332;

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
    let length = words.len();
    if length < HEADER_WORDS {
        return Some("is cut short: it ends inside the header".to_owned());
    }
    let (mut at, mut last, mut has_model, mut has_entry) = (HEADER_WORDS, 0, false, false);
    let mut has_function = false;
    while at < length {
        let first = words[at];
        if first >> 16 == 0 {
            return Some(format!("is damaged: word {at} starts an empty instruction"));
        }
        last = at;
        at += (first >> 16) as usize;
        match first & 0xFFFF {
            OP_MEMORY_MODEL => has_model = true,
            OP_ENTRY_POINT => has_entry = true,
            OP_FUNCTION_END => has_function = true,
            _ => {}
        }
    }
    if at > length {
        Some(format!(
            "is cut short: it ends inside the instruction at word {last}"
        ))
    } else if !has_model || words[last] & 0xFFFF == OP_MEMORY_MODEL || (has_entry && !has_function)
    {
        Some("is cut short: it ends before its code does".to_owned())
    } else {
        None
    }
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
pub(crate) fn edit_strings(words: &[u32], mut edit: impl FnMut(&str) -> String) -> Vec<u32> {
    let (header, mut rest) = words.split_at(HEADER_WORDS.min(words.len()));
    let mut edited = header.to_vec();
    while let Some(&first) = rest.first() {
        let instruction;
        (instruction, rest) = rest.split_at((first as usize >> 16).clamp(1, rest.len()));
        let (OP_STRING, [_, id, operand @ ..]) = (first & 0xFFFF, instruction) else {
            edited.extend_from_slice(instruction);
            continue;
        };
        let old = to_bytes(operand);
        let old = old.split(|&byte| byte == 0).next().unwrap_or_default();
        let new = str::from_utf8(old).map_or(operand.to_vec(), |old| literal(&edit(old)));
        edited.extend([(new.len() as u32 + 2) << 16 | OP_STRING, *id]);
        edited.extend(new);
    }
    edited
}

/// The text of every `OpString`.
pub(crate) fn strings(words: &[u32]) -> Vec<String> {
    let mut strings = Vec::new();
    edit_strings(words, |text| {
        strings.push(text.to_owned());
        String::new()
    });
    strings
}

/// The words of a string operand.
pub(crate) fn literal(text: &str) -> Vec<u32> {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize(bytes.len() / 4 * 4 + 4, 0);
    Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes))
}

/// The text of a string operand.
pub(crate) fn text(operand: &[u32]) -> String {
    let bytes = to_bytes(operand);
    String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
}

/// The opcode and the operands of each instruction of a module.
pub(crate) fn instructions(words: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    let mut rest = words.get(HEADER_WORDS..).unwrap_or_default();
    std::iter::from_fn(move || {
        let first = *rest.first()?;
        let instruction;
        (instruction, rest) = rest.split_at_checked(first as usize >> 16)?;
        Some((first & 0xFFFF, instruction.get(1..)?))
    })
}

/// The stage of each entry point.
pub(crate) fn stages(words: &[u32]) -> Vec<Stage> {
    let entries = instructions(words).filter(|(opcode, _)| *opcode == OP_ENTRY_POINT);
    let stage = |(_, operands): (u32, &[u32])| {
        Some(match operands.first()? {
            0 => Stage::Vertex,
            1 => Stage::TessellationControl,
            2 => Stage::TessellationEvaluation,
            3 => Stage::Geometry,
            4 => Stage::Fragment,
            5 => Stage::Compute,
            5313 => Stage::RayGeneration,
            5314 => Stage::Intersection,
            5315 => Stage::AnyHit,
            5316 => Stage::ClosestHit,
            5317 => Stage::Miss,
            5318 => Stage::Callable,
            5267 | 5364 => Stage::Task,
            5268 | 5365 => Stage::Mesh,
            _ => return None,
        })
    };
    entries.filter_map(stage).collect()
}
