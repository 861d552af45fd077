//! What an entry point does with each resource, however it gets at it.

use spirv_inlay_reflect::{Access, EntryPoint, Interface};

use crate::support::Shader;
use crate::support::text::{array, binding, block, fragment, function};

/// Buffers `a` and `b`, storage images `image` and `canvas`, and `texture` with `sampler`.
pub fn globals() -> String {
    "Capability VariablePointers; Capability ImageQuery
     %Storage = TypeImage %u32 Dim2D 0 0 0 2 R32ui; %Texture = TypeImage %f32 Dim2D 0 0 0 1 0
     %Sampler = TypeSampler; %Sampled = TypeSampledImage %Texture
     %Word = TypePointer StorageBuffer %u32; %flag = SpecConstantFalse %bool\n"
        .to_owned()
        + &array("Rest", "u32", "", 4)
        + &block("Data", &["first u32 Offset=0", "rest Rest Offset=4"])
        + &binding("a", "StorageBuffer", "Data", 0)
        + &binding("b", "StorageBuffer", "Data", 1)
        + &binding("image", "UniformConstant", "Storage", 2)
        + &binding("canvas", "UniformConstant", "Storage", 3)
        + &binding("texture", "UniformConstant", "Texture", 4)
        + &binding("sampler", "UniformConstant", "Sampler", 5)
}

/// Such as `a:r b:rw image:-`, where `-` is a static use that touches no contents.
pub fn uses(interface: &Interface, entry: &EntryPoint) -> String {
    let uses = entry.resources.iter().map(|used| {
        let access = match used.access {
            Access::Read => "r",
            Access::Write => "w",
            Access::ReadWrite => "rw",
            _ => "-",
        };
        format!(
            "{}:{access}",
            interface.resources[used.resource].name.as_ref().unwrap()
        )
    });
    uses.collect::<Vec<_>>().join(" ")
}

pub fn main_uses(shader: &Shader) -> String {
    let interface = shader.interface();
    uses(&interface, &interface.entry_points[0])
}

fn text(more_globals: &str, body: &str) -> String {
    fragment("", &(globals() + more_globals), body)
}

const POINTERS: &str =
    "%pa = AccessChain %Word %a %u32_0; %pb = AccessChain %Word %b %u32_1 %u32_5\n";

#[test]
fn buffers() {
    for (body, expected) in [
        ("", "a:- b:-"),
        ("%x = Load %u32 %pa", "a:r b:-"),
        ("%x = Load %u32 %pa; Store %pb %x", "a:r b:w"),
        ("CopyMemory %pa %pb", "a:w b:r"),
        ("%x = AtomicIAdd %u32 %pa %u32_1 %u32_0 %u32_7", "a:rw b:-"),
        (
            "%x = AtomicLoad %u32 %pa %u32_1 %u32_0; AtomicStore %pb %u32_1 %u32_0 %x",
            "a:r b:w",
        ),
        ("%x = ArrayLength %u32 %a 1", "a:- b:-"),
        ("%p = CopyObject %Word %pb; Store %p %u32_1", "a:- b:w"),
        (
            "%p = Select %Word %flag %pa %pb; Store %p %u32_1",
            "a:w b:w",
        ),
    ] {
        assert_eq!(
            main_uses(&Shader::valid(&text("", &format!("{POINTERS}{body}")))),
            expected,
            "{body}"
        );
    }
    assert_eq!(main_uses(&Shader::valid(&text("", ""))), "");
}

#[test]
fn images() {
    for (body, expected) in [
        (
            "%i = Load %Storage %image; %x = ImageQuerySize %u32x2 %i",
            "image:-",
        ),
        (
            "%i = Load %Storage %image; %x = ImageRead %u32x4 %i %u32x2_null",
            "image:r",
        ),
        (
            "%i = Load %Storage %image; ImageWrite %i %u32x2_null %u32x4_null",
            "image:w",
        ),
        (
            "%t = Load %Texture %texture; %x = ImageFetch %f32x4 %t %u32x2_null",
            "texture:r",
        ),
        (
            "%p = ImageTexelPointer %Image*u32 %image %u32x2_null %u32_0
             %x = AtomicExchange %u32 %p %u32_1 %u32_0 %u32_7",
            "image:rw",
        ),
    ] {
        assert_eq!(
            main_uses(&Shader::valid(&text("", body))),
            expected,
            "{body}"
        );
    }
}

#[test]
fn sampling_reads_both_halves_and_notes_comparisons() {
    let sampled = "%t = Load %Texture %texture; %s = Load %Sampler %sampler; %both = SampledImage %Sampled %t %s";
    for (sample, compares) in [
        ("ImageSampleImplicitLod %f32x4 %both %f32x2_null", false),
        (
            "ImageSampleDrefImplicitLod %f32 %both %f32x2_null %f32_0.5",
            true,
        ),
    ] {
        let shader = Shader::valid(&text("", &format!("{sampled}; %x = {sample}")));
        assert_eq!(main_uses(&shader), "texture:r sampler:r");
        let found: Vec<_> = shader
            .interface()
            .resources
            .iter()
            .map(|r| r.is_comparison)
            .collect();
        assert_eq!(found, [false, false, false, false, compares, compares]);
    }
}

#[test]
fn a_literal_is_not_mistaken_for_an_id() {
    // Buffer `a` gets id 1, which is also the number of the member and of the flag `Volatile`.
    let body = "%n = ArrayLength %u32 %b 1; %p = AccessChain %Word %b %u32_0; Store %p %n 1";
    let shader = Shader::valid(&format!("Name %a \"a\"\n{}", text("", body)));
    assert_eq!((shader.id("a").0, &*main_uses(&shader)), (1, "b:w"));
}

#[test]
fn the_interface_list_counts_as_static_use() {
    let shader = Shader::valid(&fragment("%b", &(globals() + "Version 1 4"), ""));
    assert_eq!(main_uses(&shader), "b:-");
}

pub fn calls() -> Shader {
    let functions = "
        %Mover = TypeFunction %void %Word %Word; %Chooser = TypeFunction %Word
        %Painter = TypeFunction %void %UniformConstant*Storage
        %move = Function %void 0 %Mover; %to = FunctionParameter %Word; %from = FunctionParameter %Word
            %move.start = Label; CopyMemory %to %from; Return; FunctionEnd
        %choose = Function %Word 0 %Chooser
            %choose.start = Label; %chosen = AccessChain %Word %b %u32_0; ReturnValue %chosen; FunctionEnd
        %paint = Function %void 0 %Painter; %target = FunctionParameter %UniformConstant*Storage
            %paint.start = Label; %i = Load %Storage %target; ImageWrite %i %u32x2_null %u32x4_null
            Return; FunctionEnd
        EntryPoint Vertex %second \"second\"; EntryPoint Vertex %third \"third\"";
    let main = "%pa = AccessChain %Word %a %u32_0; %pb = FunctionCall %Word %choose
        %moved = FunctionCall %void %move %pa %pb; %painted = FunctionCall %void %paint %image";
    let second = function(
        "second",
        "%again = FunctionCall %void %paint %canvas; Return",
    );
    Shader::valid(&(text(functions, main) + &second + &function("third", "Return")))
}

#[test]
fn arguments_and_results_are_followed_for_each_entry_point() {
    let interface = calls().interface();
    let found: Vec<_> = interface
        .entry_points
        .iter()
        .map(|entry| uses(&interface, entry))
        .collect();
    assert_eq!(found, ["a:w b:r image:w", "canvas:w", ""]);
}

#[test]
fn pointers_are_followed_through_variables_and_loops() {
    let through_local = format!(
        "%slot = Variable %Function*Word Function; {POINTERS}
         Store %slot %pb; %p = Load %Word %slot; Store %p %u32_1"
    );
    assert_eq!(
        main_uses(&Shader::valid(&text("", &through_local))),
        "a:- b:w"
    );

    let stash = "%slot = Variable %Private*Word Private\n".to_owned()
        + &function("read", "%p = Load %Word %slot; %x = Load %u32 %p; Return");
    let through_global = format!("{POINTERS}Store %slot %pa; %r = FunctionCall %void %read");
    assert_eq!(
        main_uses(&Shader::valid(&text(&stash, &through_global))),
        "a:r b:-"
    );

    let around_a_loop = "%pa = AccessChain %Word %a %u32_0; Branch %head
        %head = Label; %p = Phi %Word %pa %main.start %pb %again; Store %p %u32_1
        LoopMerge %end %again 0; BranchConditional %flag %again %end
        %again = Label; %pb = AccessChain %Word %b %u32_0; Branch %head; %end = Label";
    assert_eq!(
        main_uses(&Shader::valid(&text("", around_a_loop))),
        "a:w b:w"
    );
}

#[test]
fn extended_instructions_that_write_through_a_pointer() {
    let body = "%p = AccessChain %Word %a %u32_0; %x = ExtInst %f32 %set 51 %f32_1.5 %p";
    for (set, expected) in [
        ("GLSL.std.450", "a:w"),
        ("NonSemantic.Notes", "a:-"),
        ("Vendor.set", "a:rw"),
    ] {
        let shader = Shader::unchecked(&text(&format!("%set = ExtInstImport \"{set}\""), body));
        assert_eq!(main_uses(&shader), expected, "{set}");
    }
}

#[test]
fn an_unknown_instruction_may_do_all_that_it_could() {
    let hidden = function(
        "hidden",
        "%p = AccessChain %Word %b %u32_0; Store %p %u32_1; Return",
    );
    for (globals, body, expected) in [
        ("", "%p = AccessChain %Word %a %u32_0; 60000 %p", "a:rw"),
        (
            "",
            "%t = Load %Texture %texture; 60000 %t %image",
            "image:rw texture:r",
        ),
        ("", "%p = 60000 %Word %a; Store %p %u32_1", "a:rw"),
        (&hidden, "60000 %hidden", "b:w"),
        ("%alias = 60000 %Word %a", "Store %alias %u32_1", "a:w"),
        (
            "%alias = 60000 %Word %a; %next = 60000 %Word %alias",
            "%x = Load %u32 %next",
            "a:r",
        ),
        ("%alias = 60000 %Word %a", "", ""),
        (
            "%Novel = 60000 %u32",
            "%p = AccessChain %Novel %a %u32_0; %x = Load %u32 %p",
            "a:r",
        ),
        (
            &binding("far", "9999", "Storage", 9),
            "%i = Load %Storage %far; ImageWrite %i %u32x2_null %u32x4_null",
            "far:rw",
        ),
    ] {
        assert_eq!(
            main_uses(&Shader::unchecked(&text(globals, body))),
            expected,
            "{globals} {body}"
        );
    }
}

/// Each instruction of the code in turn is made unknown.
#[test]
fn an_unknown_instruction_never_narrows_an_answer() {
    use spirv_inlay_reflect::binary::{Module, spirv::Op};
    for shader in [calls(), crate::control_flow::branching()] {
        let known = shader.interface();
        let module = Module::parse(&shader).unwrap();
        for instruction in module
            .instructions()
            .skip_while(|found| found.op() != Some(Op::Function))
        {
            if let Some(Op::Function | Op::FunctionEnd | Op::FunctionParameter | Op::Label) =
                instruction.op()
            {
                continue;
            }
            let mut words = shader.words.clone();
            words[instruction.word_offset()] |= 0xF000;
            let widened = spirv_inlay_reflect::reflect(&words).unwrap();
            for (before, after) in known.entry_points.iter().zip(&widened.entry_points) {
                let is_kept = |old: &spirv_inlay_reflect::ResourceUse| {
                    let mut now = after.resources.iter();
                    now.any(|new| {
                        new.resource == old.resource && new.access.union(old.access) == new.access
                    })
                };
                assert!(
                    before.resources.iter().all(is_kept),
                    "{:?}",
                    instruction.op()
                );
                assert!(
                    after.can_discard >= before.can_discard,
                    "{:?}",
                    instruction.op()
                );
            }
        }
    }
}
