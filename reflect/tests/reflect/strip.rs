//! Stripping removes what a device does not need, and only that.

use spirv_inlay_reflect::binary::{Module, spirv::Op};
use spirv_inlay_reflect::{reflect, strip};

use crate::support::text::{binding, block, compute};
use crate::support::{Shader, validate};

fn stripped(shader: &Shader) -> Vec<u32> {
    let words = strip(shader).unwrap();
    validate(&words);
    assert_eq!(strip(&words).unwrap(), words);
    words
}

fn count(words: &[u32], op: Op) -> usize {
    let instructions = Module::parse(words).unwrap().instructions();
    instructions.filter(|found| found.op() == Some(op)).count()
}

pub fn talkative() -> Shader {
    let globals = "Version 1 0; Extension \"SPV_KHR_storage_buffer_storage_class\"
        Extension \"SPV_KHR_non_semantic_info\"; Extension \"SPV_GOOGLE_hlsl_functionality1\"
        Extension \"SPV_GOOGLE_user_type\"
        %notes = ExtInstImport \"NonSemantic.Notes\"; %glsl = ExtInstImport \"GLSL.std.450\"
        %file = String \"secret.comp\"; Source GLSL 450 %file \"void\"; SourceExtension \"GL_x\"
        %note = ExtInst %void %notes 1 %file\n"
        .to_owned()
        + &block("Data", &["x f32 Offset=4"])
        + &binding("counter", "StorageBuffer", "Data", 1)
        + &binding("data", "StorageBuffer", "Data", 0)
        + "DecorateId %data CounterBuffer %counter; DecorateString %data UserTypeGOOGLE \"buffer\"
           MemberDecorateString %Data 0 UserSemantic \"X\"";
    let body = "Line %file 3 1; %p = AccessChain %StorageBuffer*f32 %data %u32_0; NoLine
        %remark = ExtInst %void %notes 2 %note %p; %root = ExtInst %f32 %glsl 31 %f32_2.0; Store %p %root";
    Shader::valid(&compute(&globals, body))
}

#[test]
fn names_sources_and_notes_go() {
    use Op::*;
    let shader = talkative();
    let words = stripped(&shader);
    for op in [
        Name,
        MemberName,
        String,
        Source,
        SourceExtension,
        Line,
        NoLine,
        DecorateId,
        DecorateString,
        MemberDecorateString,
    ] {
        assert!(count(&shader, op) > 0 && count(&words, op) == 0, "{op:?}");
    }
    assert_eq!([ExtInstImport, ExtInst].map(|op| count(&words, op)), [1, 1]);

    let (before, after) = (shader.interface(), reflect(&words).unwrap());
    assert_eq!(after.extensions, ["SPV_KHR_storage_buffer_storage_class"]);
    assert_eq!(after.entry_points, before.entry_points);
}

#[test]
fn printing_keeps_its_format() {
    let globals = "Extension \"SPV_KHR_non_semantic_info\"
        %printf = ExtInstImport \"NonSemantic.DebugPrintf\"
        %format = String \"x=%d\"; %file = String \"secret.comp\"";
    let shader = Shader::valid(&compute(
        globals,
        "%r = ExtInst %void %printf 1 %format %u32_1",
    ));
    let words = stripped(&shader);
    let module = Module::parse(&words).unwrap();
    let is_kept = ["r", "format", "file"].map(|name| module.definition(shader.id(name)).is_some());
    assert_eq!(is_kept, [true, true, false]);
}

#[test]
fn groups_and_constants_stay() {
    assert_eq!(
        reflect(&stripped(&crate::reader::grouped()))
            .unwrap()
            .resources[1]
            .binding,
        4
    );
    let shader = crate::bake::growing();
    assert_eq!(
        reflect(&stripped(&shader)).unwrap().nodes,
        shader.interface().nodes
    );
}
