//! An assembler, so that the tests need no tools and can use instructions of any age.
//!
//! It reads the syntax of `spirv-as`, made shorter:
//!
//! - Instructions end at a new line or a `;`, may come in any order of sections, and have no `Op`
//!   before their names. A number stands for an opcode too.
//! - `Version 1 5` sets the header, which is otherwise 1.3. `Shader` and a memory model are given.
//! - Some ids define themselves where they are first used: `%void`, `%bool`, `%u8` to `%f64`, vectors
//!   (`%f32x3`), matrices of such columns (`%f32x3x4`), constants (`%i32_-1`) and pointers
//!   (`%Uniform*Block`).

use std::collections::HashMap;
use std::sync::LazyLock;

use spirv_inlay_reflect::binary::spirv::{self, Op};

const SECTIONS: usize = 10;
const MEMORY_MODEL: usize = 3;
const GLOBALS: usize = 8;
const FUNCTIONS: usize = 9;

/// The numbers of opcodes and enumerants, by their kind and name.
static NUMBERS: LazyLock<HashMap<(&str, String), u32>> = LazyLock::new(|| {
    let mut numbers = HashMap::new();
    macro_rules! add {
        ($($kind:ident)*) => {$(
            for number in 0..7000 {
                if let Some(known) = spirv::$kind::from_u32(number) {
                    numbers.insert((stringify!($kind), format!("{known:?}")), number);
                }
            }
        )*};
    }
    add!(Op Capability AddressingModel MemoryModel ExecutionModel ExecutionMode Decoration BuiltIn);
    add!(StorageClass Dim ImageFormat SourceLanguage FPEncoding);
    numbers
});

/// The words of a module, and the number that each id of its text was given.
pub fn assemble(text: &str) -> (Vec<u32>, HashMap<String, u32>) {
    let mut assembler = Assembler {
        version: 0x0001_0300,
        ..Assembler::default()
    };
    assembler.line("Capability Shader");
    text.split(['\n', ';'])
        .for_each(|line| assembler.line(line));
    if assembler.sections[MEMORY_MODEL].is_empty() {
        assembler.line("MemoryModel Logical GLSL450");
    }
    let bound = assembler.ids.len() as u32 + 1;
    let mut words = vec![spirv::MAGIC_NUMBER, assembler.version, 0, bound, 0];
    words.extend(assembler.sections.concat());
    (words, assembler.ids)
}

#[derive(Default)]
struct Assembler {
    version: u32,
    ids: HashMap<String, u32>,
    sections: [Vec<u32>; SECTIONS],
    in_function: bool,
}

impl Assembler {
    fn line(&mut self, line: &str) {
        let tokens: Vec<&str> = line.split_whitespace().collect();
        let (result, name, operands) = match tokens[..] {
            [] => return,
            ["Version", "1", minor] => {
                return self.version = 0x0001_0000 | minor.parse::<u32>().unwrap() << 8;
            }
            [result, "=", name, ref operands @ ..] => (Some(result), name, operands),
            [name, ref operands @ ..] => (None, name, operands),
        };
        let opcode = name.parse().unwrap_or_else(|_| number(&["Op"], name));
        let op = Op::from_u32(opcode);
        let mut words = vec![opcode];
        for &operand in operands {
            if let Some(id) = operand.strip_prefix('%') {
                words.push(self.id(id));
            } else if let Some(quoted) = operand.strip_prefix('"') {
                words.extend(string(quoted.trim_end_matches('"')));
            } else if matches!(op, Some(Op::Constant | Op::SpecConstant)) {
                words.extend(literal(&operands[0][1..], operand));
            } else {
                words.push(integer(operand).map_or_else(|| enumerant(name, operand), |n| n as u32));
            }
        }
        if let Some(result) = result {
            let is_untyped = name.starts_with("Type")
                || matches!(
                    name,
                    "Label" | "ExtInstImport" | "String" | "DecorationGroup"
                );
            words.insert(if is_untyped { 1 } else { 2 }, self.id(&result[1..]));
        }
        words[0] |= (words.len() as u32) << 16;
        self.in_function |= op == Some(Op::Function);
        self.sections[self.section(name)].extend(words);
        self.in_function &= op != Some(Op::FunctionEnd);
    }

    fn section(&self, name: &str) -> usize {
        match name {
            "Capability" => 0,
            "Extension" => 1,
            "ExtInstImport" => 2,
            "MemoryModel" => MEMORY_MODEL,
            "EntryPoint" => 4,
            "ExecutionMode" | "ExecutionModeId" => 5,
            "String" | "Source" | "SourceExtension" | "Name" | "MemberName" | "ModuleProcessed" => {
                6
            }
            _ if name.contains("Decorat") => 7,
            _ if self.in_function => FUNCTIONS,
            _ => GLOBALS,
        }
    }

    fn id(&mut self, name: &str) -> u32 {
        if let Some(&id) = self.ids.get(name) {
            return id;
        }
        let id = self.ids.len() as u32 + 1;
        self.ids.insert(name.into(), id);
        if let Some(definition) = implied_definition(name) {
            let in_function = std::mem::take(&mut self.in_function);
            let text = format!("%{name} = {definition}");
            text.split(';').for_each(|line| self.line(line));
            self.in_function = in_function;
        }
        id
    }
}

fn implied_definition(name: &str) -> Option<String> {
    if let Some((class, pointee)) = name.split_once('*') {
        return Some(format!("TypePointer {class} %{pointee}"));
    }
    let scalar = name.split(['x', '_']).next()?;
    let declaration = match (scalar, scalar.split_at_checked(1)?) {
        ("void", _) => "TypeVoid".into(),
        ("bool", _) => "TypeBool".into(),
        ("f32", _) => "TypeFloat 32".into(),
        (_, ("f", bits @ ("16" | "64"))) => format!("TypeFloat {bits}; Capability Float{bits}"),
        (_, (sign @ ("i" | "u"), "32")) => format!("TypeInt 32 {}", u8::from(sign == "i")),
        (_, (sign @ ("i" | "u"), bits @ ("8" | "16" | "64"))) => {
            let signedness = u8::from(sign == "i");
            format!("TypeInt {bits} {signedness}; Capability Int{bits}")
        }
        _ => return None,
    };
    Some(match (name.split_once('_'), name.rsplit_once('x')) {
        (Some((ty, "null")), _) => format!("ConstantNull %{ty}"),
        (Some((ty, "undef")), _) => format!("Undef %{ty}"),
        (Some((_, "true")), _) => "ConstantTrue %bool".into(),
        (Some((_, "false")), _) => "ConstantFalse %bool".into(),
        (Some((ty, value)), _) => format!("Constant %{ty} {value}"),
        (_, Some((part, count))) if part == scalar => format!("TypeVector %{part} {count}"),
        (_, Some((column, count))) => format!("TypeMatrix %{column} {count}"),
        _ => declaration,
    })
}

/// A number with a point is an `f32` or `f64`. Any other gives the bits themselves.
fn literal(ty: &str, text: &str) -> Vec<u32> {
    let bits = match integer(text) {
        Some(bits) => bits as u64,
        None if ty == "f64" => text.parse::<f64>().unwrap().to_bits(),
        None => text.parse::<f32>().unwrap().to_bits().into(),
    };
    let words = [bits as u32, (bits >> 32) as u32];
    words[..if ty.ends_with("64") { 2 } else { 1 }].to_vec()
}

fn integer(text: &str) -> Option<i128> {
    match text.strip_prefix("0x") {
        Some(digits) => i128::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

fn string(text: &str) -> Vec<u32> {
    let mut bytes = text.as_bytes().to_vec();
    bytes.resize((bytes.len() + 1).next_multiple_of(4), 0);
    let chunks = bytes.as_chunks().0.iter();
    chunks.map(|&chunk| u32::from_le_bytes(chunk)).collect()
}

fn enumerant(instruction: &str, name: &str) -> u32 {
    let kinds: &[&str] = match instruction {
        "Capability" => &["Capability"],
        "MemoryModel" => &["AddressingModel", "MemoryModel"],
        "EntryPoint" => &["ExecutionModel"],
        "ExecutionMode" | "ExecutionModeId" => &["ExecutionMode"],
        "Source" => &["SourceLanguage"],
        "SpecConstantOp" => &["Op"],
        "TypeFloat" => &["FPEncoding"],
        "TypeImage" => &["Dim", "ImageFormat"],
        _ if instruction.contains("Decorate") => &["Decoration", "BuiltIn"],
        _ => &["StorageClass"],
    };
    number(kinds, name)
}

fn number(kinds: &[&'static str], name: &str) -> u32 {
    let mut found = kinds
        .iter()
        .filter_map(|&kind| NUMBERS.get(&(kind, name.into())));
    *found
        .next()
        .unwrap_or_else(|| panic!("no {kinds:?} is called `{name}`"))
}
