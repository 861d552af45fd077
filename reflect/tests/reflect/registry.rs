//! Compares the crate's hand-written tables with Khronos's SPIR-V registry.
//!
//! `SPIRV_HEADERS_INCLUDE` must name the `include` folder of SPIRV-Headers, in the version that
//! `src/binary/grammar.rs` follows.

use std::collections::BTreeSet;
use std::{env, fs, path::Path};

use serde_json::Value;
use spirv_inlay_reflect::binary::{Instruction, Module};
use spirv_inlay_reflect::{Producer, reflect};

use crate::support::Shader;
use crate::support::text::{binding, fragment};

/// These cannot be inserted into a function body on their own.
const STRUCTURAL: [&str; 3] = ["OpFunction", "OpFunctionEnd", "OpFunctionCall"];

fn registry_file(name: &str) -> String {
    let folder = env::var_os("SPIRV_HEADERS_INCLUDE")
        .expect("SPIRV_HEADERS_INCLUDE should name the include folder of SPIRV-Headers 1.4.341");
    let path = Path::new(&folder).join("spirv").join(name);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

struct Grammar {
    name: String,
    opcode: u32,
    /// The kind and the name of each operand, the result type and result id included.
    operands: Vec<(String, String)>,
}

impl Grammar {
    fn all() -> Vec<Self> {
        let json = registry_file("unified1/spirv.core.grammar.json");
        let json: Value = serde_json::from_str(&json).unwrap();
        let text = |value: &Value| value.as_str().unwrap_or("").trim_matches('\'').to_owned();
        let instructions = json["instructions"].as_array().unwrap().iter();
        instructions
            .map(|it| Self {
                name: text(&it["opname"]),
                opcode: it["opcode"].as_u64().unwrap() as u32,
                operands: (it["operands"].as_array().into_iter().flatten())
                    .map(|operand| (text(&operand["kind"]), text(&operand["name"])))
                    .collect(),
            })
            .collect()
    }

    fn has(&self, kind: &str) -> bool {
        self.operands.iter().any(|operand| operand.0 == kind)
    }
}

/// A fragment shader with one image, which its code does not use.
fn host() -> Shader {
    let types = "%Texture = TypeImage %f32 Dim2D 0 0 0 1 0; %zero = Constant %u32 0\n";
    let globals = types.to_owned() + &binding("texture", "UniformConstant", "Texture", 0);
    Shader::valid(&fragment("", &globals, ""))
}

/// The host with one more instruction before its `OpReturn`, and that instruction's offset. The
/// host's id bound is free to be the result id.
fn insert(host: &Shader, opcode: u32, operands: &[u32]) -> (Vec<u32>, usize) {
    let mut words = host.words.clone();
    let at = words.len() - 2;
    let first = (operands.len() as u32 + 1) << 16 | opcode;
    words.splice(at..at, [&[first], operands].concat());
    words[3] += 1;
    (words, at)
}

/// The host with an instruction that has the image's id in each operand that `wanted` accepts.
fn with_image(host: &Shader, grammar: &Grammar, wanted: impl Fn(&str, &str) -> bool) -> Vec<u32> {
    let word = |(kind, name): &(String, String)| match kind.as_str() {
        "IdResultType" => host.id("u32").0,
        "IdResult" => host.words[3],
        _ if wanted(kind, name) => host.id("texture").0,
        _ => host.id("zero").0,
    };
    let operands: Vec<_> = grammar.operands.iter().map(word).collect();
    insert(host, grammar.opcode, &operands).0
}

#[test]
fn result_ids_and_types_are_where_the_grammar_has_them() {
    let (host, all) = (host(), Grammar::all());
    let found = |it: Instruction| (it.result_type().is_some(), it.result_id().is_some());
    for grammar in all.iter().filter(|it| !STRUCTURAL.contains(&&*it.name)) {
        let (words, at) = insert(&host, grammar.opcode, &[host.words[3]; 2]);
        let module = Module::parse(&words).unwrap();
        let instruction = module.instructions().find(|it| it.word_offset() == at);
        let instruction = instruction.unwrap();
        let expected = (grammar.has("IdResultType"), grammar.has("IdResult"));
        assert!(instruction.is_known(), "{}", grammar.name);
        assert_eq!(found(instruction), expected, "{}", grammar.name);
    }
}

#[test]
fn no_opcode_outside_the_grammar_is_known() {
    let host = host();
    let opcodes: BTreeSet<_> = Grammar::all().iter().map(|it| it.opcode).collect();
    for opcode in (0..=0xFFFF).filter(|opcode| !opcodes.contains(opcode)) {
        let (words, at) = insert(&host, opcode, &[host.words[3]; 2]);
        let module = Module::parse(&words).unwrap();
        let instruction = module.instructions().find(|it| it.word_offset() == at);
        assert!(
            !instruction.unwrap().is_known(),
            "opcode {opcode} is not in the grammar: are the headers older than 1.4.341?"
        );
    }
}

#[test]
fn a_literal_is_never_taken_for_the_id_of_a_resource() {
    let (host, all) = (host(), Grammar::all());
    for grammar in all.iter().filter(|it| !STRUCTURAL.contains(&&*it.name)) {
        let is_literal = |kind: &str, _: &str| !kind.starts_with("Id") && kind != "PairIdRefIdRef";
        let interface = reflect(&with_image(&host, grammar, is_literal))
            .unwrap_or_else(|error| panic!("{}: {error}", grammar.name));
        assert_eq!(interface.entry_points[0].resources, [], "{}", grammar.name);
    }
}

#[test]
fn an_image_or_pointer_operand_is_a_static_use() {
    let host = host();
    let is_resource = |_: &str, name: &str| matches!(name, "Image" | "Sampled Image" | "Pointer");
    let mut unused = Vec::new();
    for grammar in Grammar::all() {
        if !grammar.operands.iter().any(|it| is_resource(&it.0, &it.1)) {
            continue;
        }
        let interface = reflect(&with_image(&host, &grammar, is_resource)).unwrap();
        let compares = interface.resources[0].is_comparison;
        assert_eq!(compares, grammar.name.contains("Dref"), "{}", grammar.name);
        if interface.entry_points[0].resources.is_empty() {
            unused.push(grammar.name);
        }
    }
    // `OpSampledImage` is followed only if its result type can hold an image, which the `u32` here
    // cannot. The other two take only pointers to function-local memory.
    assert_eq!(
        unused,
        ["OpSampledImage", "OpLifetimeStart", "OpLifetimeStop"]
    );
}

#[test]
fn producers_have_their_registered_generator_ids() {
    let (mut host, registry) = (host(), registry_file("spir-v.xml"));
    for (tool, producer) in [
        ("Glslang Reference Front End", Producer::Glslang),
        ("Shaderc over Glslang", Producer::Glslang),
        ("spiregg", Producer::Dxc),
        ("rspirv", Producer::RustGpu),
        ("Rust GPU Compiler Backend", Producer::RustGpu),
        ("Naga", Producer::Naga),
        ("Slang Compiler", Producer::Slang),
    ] {
        let attribute = format!("tool=\"{tool}\"");
        let line = registry.lines().find(|line| line.contains(&attribute));
        let id: u32 = line.unwrap().split('"').nth(1).unwrap().parse().unwrap();
        host.words[2] = id << 16;
        assert_eq!(host.interface().producer, producer, "{tool}");
    }
}
