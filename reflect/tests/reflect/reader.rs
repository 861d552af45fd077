//! Instructions, open sets and decorations.

use spirv_inlay_reflect::binary::spirv::{Decoration, Op};
use spirv_inlay_reflect::binary::{Id, Module};
use spirv_inlay_reflect::*;

use crate::support::text::{binding, block, buffer, compute};
use crate::support::{Shader, bytes, structure};

fn simple() -> Shader {
    Shader::valid(&buffer("", &["count u32 Offset=0"]))
}

#[test]
fn instructions_are_views_that_cover_the_module() {
    let shader = simple();
    let module = Module::parse(&shader).unwrap();
    let mut at = 5;
    for instruction in module.instructions() {
        assert_eq!(instruction.word_offset(), at);
        assert!(std::ptr::eq(&instruction.words()[0], &shader[at]));
        at += instruction.words().len();
    }
    assert_eq!(at, shader.len());
}

#[test]
fn each_instruction_says_which_id_it_defines() {
    let shader = simple();
    let module = Module::parse(&shader).unwrap();
    let parts = |name| {
        let found = module.definition(shader.id(name)).unwrap();
        assert_eq!(found.result_id(), Some(shader.id(name)));
        (found.op().unwrap(), found.result_type(), found.operands())
    };
    assert_eq!(parts("u32"), (Op::TypeInt, None, &[32, 0][..]));
    let pointer = Some(shader.id("StorageBuffer*Data"));
    assert_eq!(parts("data"), (Op::Variable, pointer, &[12][..]));
    let first = module.instructions().next().unwrap();
    assert_eq!(
        (first.op(), first.result_id()),
        (Some(Op::Capability), None)
    );
    assert_eq!(first.literal(1).unwrap_err().word_offset(), Some(5));
    assert_eq!(module.definition(Id(0)), None);
    assert_eq!(module.definition(Id(u32::MAX)), None);
}

#[test]
fn every_opcode_of_the_spirv_crate_has_a_known_shape() {
    let shader = simple();
    for op in (0..=0xFFFF).filter_map(Op::from_u32) {
        if matches!(op, Op::Function | Op::FunctionEnd | Op::FunctionCall) {
            continue;
        }
        let mut words = shader.words.clone();
        let (id, at) = (words[3], words.len() - 2);
        words[3] += 1;
        words.splice(at..at, [3 << 16 | op as u32, id, id]);
        let module = Module::parse(&words).unwrap();
        let found = module
            .instructions()
            .find(|found| found.word_offset() == at)
            .unwrap();
        assert!(found.is_known(), "{op:?}");
        if op.is_type() && !matches!(op, Op::TypeForwardPointer | Op::TypeStructContinuedINTEL) {
            assert_eq!(
                (found.result_id(), found.result_type()),
                (Some(Id(id)), None),
                "{op:?}"
            );
        }
    }
}

#[test]
fn both_byte_orders_give_the_same() {
    let shader = simple();
    let swapped: Vec<u32> = shader.iter().map(|word| word.swap_bytes()).collect();
    assert_eq!(words_from_bytes(&bytes(&shader)).unwrap(), shader.words);
    assert_eq!(words_from_bytes(&bytes(&swapped)).unwrap(), shader.words);
    assert_eq!(reflect(&swapped).unwrap(), shader.interface());
    assert_eq!(strip(&swapped).unwrap(), strip(&shader).unwrap());
    assert_eq!(bake(&swapped, &[]).unwrap(), shader.words);
    assert!(
        Module::parse(&swapped)
            .unwrap_err()
            .to_string()
            .contains("byte order")
    );
}

#[test]
fn every_version_is_read() {
    for minor in 0..=6 {
        let shader = Shader::valid(&compute(&format!("Version 1 {minor}"), ""));
        assert_eq!(shader.interface().version, (1, minor));
    }
    assert_eq!(
        Shader::unchecked(&compute("Version 1 9", ""))
            .interface()
            .version,
        (1, 9)
    );
}

#[test]
fn strings_of_every_length_and_encoding() {
    for name in ["a", "ab", "abc", "abcd", "abcde", "größe", "重さ"] {
        let shader = Shader::valid(&compute(&format!("Name %main \"{name}\""), ""));
        let module = Module::parse(&shader).unwrap();
        assert_eq!(module.name(shader.id("main")).as_deref(), Some(name));
    }
    let shader = Shader::unchecked(&compute("Name %main 0x62FF61", ""));
    let name = shader.interface().entry_points[0].function_name.clone();
    assert_eq!(name.as_deref(), Some("a\u{FFFD}b"));
}

#[test]
fn unknown_opcodes_and_enumerants_are_carried_along() {
    let future = "Capability 99999; Source 77 1; ExecutionMode %main 88888 1
        %Novel = 60000 %u32 5; Decorate %Novel 77777 1 2; Decorate %Data 77777
        %novel = Variable %66666*Novel 66666";
    let shader = Shader::unchecked(&buffer(future, &["count u32 Offset=0 77777"]));
    let module = Module::parse(&shader).unwrap();
    let unknown = module
        .instructions()
        .find(|found| found.opcode() == 60000)
        .unwrap();
    assert_eq!(
        (unknown.op(), unknown.is_known(), unknown.result_id()),
        (None, false, None)
    );
    assert_eq!(unknown.operands().len(), 3);
    let mark = module.decorations(shader.id("Novel")).next().unwrap();
    assert_eq!(
        (mark.number(), mark.kind(), mark.operands()),
        (77777, None, &[1, 2][..])
    );

    let interface = shader.interface();
    assert_eq!(interface.capabilities, [Capability(1), Capability(99999)]);
    assert_eq!(interface.language, SourceLanguage::Other);
    assert_eq!(interface.resources.len(), 1);
    assert_eq!(bake(&shader, &[]).unwrap(), shader.words);
    let stripped = strip(&shader).unwrap();
    assert!(stripped.windows(4).any(|words| words == unknown.words()));
}

#[test]
fn an_unknown_type_is_an_error_only_in_a_layout() {
    for novel in ["60000 %u32", "TypeFloat 16 9999", "TypeInt 24 0"] {
        let novel = format!("%Novel = {novel}; %private = Variable %Private*Novel Private");
        Shader::unchecked(&buffer(&novel, &["count u32 Offset=0"])).interface();
        let error = Shader::unchecked(&buffer(&novel, &["odd Novel Offset=0"])).error();
        assert_eq!(
            error.kind().to_string(),
            "member `odd` of block `Data` has a type whose size in memory is unknown"
        );
    }
}

pub fn grouped() -> Shader {
    let globals = "
        Decorate %placed DescriptorSet 3; Decorate %placed Binding 4; %placed = DecorationGroup
        Decorate %at16 Offset 16; Decorate %at16 NonWritable; %at16 = DecorationGroup
        GroupDecorate %placed %first %second
        GroupMemberDecorate %at16 %Data 1
        %first = Variable %StorageBuffer*Data StorageBuffer
        %second = Variable %StorageBuffer*Data StorageBuffer";
    Shader::valid(&compute(
        &(block("Data", &["a u32 Offset=0", "b u32"]) + globals),
        "",
    ))
}

#[test]
fn groups_decorate_ids_and_members() {
    let shader = grouped();
    let module = Module::parse(&shader).unwrap();
    let member = module.member_decorations(shader.id("Data"), 1);
    let member: Vec<_> = member
        .map(|mark| (mark.kind().unwrap(), mark.operands()))
        .collect();
    assert_eq!(
        member,
        [
            (Decoration::Offset, &[16][..]),
            (Decoration::NonWritable, &[])
        ]
    );
    assert_eq!(module.decorations(shader.id("Data")).count(), 1);
    assert_eq!(module.all_decorations(shader.id("Data")).count(), 4);
    assert_eq!(
        module.member_name(shader.id("Data"), 1).as_deref(),
        Some("b")
    );

    let interface = shader.interface();
    let places: Vec<_> = interface
        .resources
        .iter()
        .map(|r| (r.set, r.binding))
        .collect();
    assert_eq!(places, [(3, 4), (3, 4)]);
    assert_eq!(structure(&interface, "Data").members[1].offset, 16);
}

#[test]
fn id_and_string_decorations_can_be_queried() {
    let globals = block("Data", &["a u32 Offset=0"])
        + &binding("counter", "StorageBuffer", "Data", 1)
        + &binding("data", "StorageBuffer", "Data", 0)
        + "Version 1 4; DecorateId %data CounterBuffer %counter
           DecorateString %data UserSemantic \"TEXCOORD0\"
           MemberDecorateString %Data 0 UserSemantic \"COLOR\"";
    let shader = Shader::valid(&compute(&globals, ""));
    let module = Module::parse(&shader).unwrap();
    let find = |name, kind| {
        let mut all = module.all_decorations(shader.id(name));
        all.find(|mark| mark.kind() == Some(kind)).unwrap()
    };
    assert_eq!(
        find("data", Decoration::CounterBuffer).operands(),
        [shader.id("counter").0]
    );
    assert_eq!(
        find("data", Decoration::UserSemantic).string().unwrap(),
        "TEXCOORD0"
    );
    let on_member = find("Data", Decoration::UserSemantic);
    assert_eq!(
        (on_member.member(), on_member.string().unwrap()),
        (Some(0), "COLOR".into())
    );
    assert_eq!(
        shader[on_member.word_offset()] & 0xFFFF,
        Op::MemberDecorateString as u32
    );
}

pub fn continued() -> Shader {
    let globals = "
        %Data = TypeStruct %u32; TypeStructContinuedINTEL %u32 %u32; TypeStructContinuedINTEL %u32
        Name %Data \"Data\"; Decorate %Data Block
        MemberDecorate %Data 0 Offset 0; MemberDecorate %Data 1 Offset 4
        MemberDecorate %Data 2 Offset 8; MemberDecorate %Data 3 Offset 20
        %one = Constant %u32 1; %two = SpecConstant %u32 2; Decorate %two SpecId 0
        %plain = ConstantComposite %Data %one %one; ConstantCompositeContinuedINTEL %one %one
        %open = SpecConstantComposite %Data %one %one; SpecConstantCompositeContinuedINTEL %one %two
        %last = SpecConstantOp %u32 CompositeExtract %open 3\n";
    let data = binding("data", "StorageBuffer", "Data", 0);
    Shader::unchecked(&compute(&format!("{globals}{data}"), ""))
}

#[test]
fn continued_types_and_constants_are_read_whole() {
    let shader = continued();
    let interface = shader.interface();
    let members = structure(&interface, "Data").members.iter();
    assert_eq!(members.map(|m| m.offset).collect::<Vec<_>>(), [0, 4, 8, 20]);
    assert_eq!(shader.constant("plain"), [1, 1, 1, 1]);
    let baked = shader.baked_unchecked(&[(0, 9)]);
    assert_eq!(baked.constant("open"), [1, 1, 1, 9]);
    assert_eq!(baked.constant("last"), [9]);
}

#[test]
fn producer_language_capabilities_and_extensions() {
    let needs = "Capability Int64; Capability Float64; Capability Int64; Source HLSL 600
        Extension \"SPV_KHR_8bit_storage\"; Extension \"SPV_KHR_8bit_storage\"";
    let mut shader = Shader::valid(&compute(needs, ""));
    let interface = shader.interface();
    let names: Vec<_> = interface
        .capabilities
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(names, ["Shader", "Int64", "Float64"]);
    assert_eq!(interface.extensions, ["SPV_KHR_8bit_storage"]);
    assert_eq!(interface.language, SourceLanguage::Hlsl);
    assert_eq!(simple().interface().language, SourceLanguage::Unknown);
    for (generator, producer) in [
        (8 << 16 | 11, Producer::Glslang),
        (13 << 16 | 11, Producer::Glslang),
        (14 << 16, Producer::Dxc),
        (27 << 16, Producer::RustGpu),
        (28, Producer::Naga),
        (40 << 16, Producer::Slang),
        (7 << 16, Producer::Other),
    ] {
        shader.words[2] = generator;
        assert_eq!(shader.interface().producer, producer);
    }
}
