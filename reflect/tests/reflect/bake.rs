//! Baking gives a valid module with nothing left to specialize, or says which value is wrong.

use spirv_inlay_reflect::bake;
use spirv_inlay_reflect::binary::Module;
use spirv_inlay_reflect::binary::spirv::{ExecutionMode, Op};

use crate::support::Shader;
use crate::support::text::*;

/// Every `LocalSize` of the module. wgpu looks nowhere else.
pub fn local_sizes(words: &[u32]) -> Vec<[u32; 3]> {
    let instructions = Module::parse(words).unwrap().instructions();
    let modes = instructions.filter(|found| found.op() == Some(Op::ExecutionMode));
    let sizes = modes.filter(|mode| mode.operands()[1] == ExecutionMode::LocalSize as u32);
    sizes
        .map(|mode| mode.operands()[2..].try_into().unwrap())
        .collect()
}

#[track_caller]
fn refusal(shader: &Shader, values: &[(u32, u64)]) -> String {
    bake(shader, values)
        .expect_err("the values should be refused")
        .to_string()
}

#[test]
fn values_become_literals_of_their_own_width() {
    let globals = constant("byte", 0, "i8", "1")
        + &constant("short", 1, "u16", "1")
        + &constant("long", 2, "i64", "1")
        + &constant("half", 3, "f16", "0")
        + &constant("on", 4, "bool", "false")
        + &constant("off", 5, "bool", "true")
        + &constant("unset", 6, "i16", "-2");
    let values = [
        (0, 0x1FE),
        (1, u64::MAX),
        (2, 7),
        (2, 1 << 40),
        (3, 0xBC00),
        (4, 256),
        (5, 0),
        (99, 1),
    ];
    let baked = Shader::valid(&compute(&globals, "")).baked(&values);
    assert_eq!(
        ["byte", "short", "long", "half", "on", "off", "unset"].map(|name| baked.constant(name)[0]),
        [0xFFFF_FFFE, 0xFFFF, 1 << 40, 0xBC00, 1, 0, 0xFFFF_FFFE]
    );
    assert_eq!(bake(&baked, &values).unwrap(), baked.words);
}

#[test]
fn a_boolean_may_share_its_id_with_a_number() {
    let globals = constant("count", 0, "u32", "0")
        + &constant("any", 0, "bool", "false")
        + "%none = SpecConstantOp %bool LogicalEqual %any %bool_false";
    let baked = Shader::valid(&compute(&globals, "")).baked(&[(0, 2)]);
    assert_eq!(
        ["count", "any", "none"].map(|name| baked.constant(name)[0]),
        [2, 1, 0]
    );

    let reversed = constant("any", 0, "bool", "false") + &constant("count", 0, "u32", "0");
    let baked = Shader::valid(&compute(&reversed, "")).baked(&[(0, 2)]);
    assert_eq!(["count", "any"].map(|name| baked.constant(name)[0]), [2, 1]);
}

#[test]
fn local_size_is_made_true_in_every_version() {
    let by_constant =
        "%size = SpecConstantComposite %u32x3 %X %half %one; Decorate %size BuiltIn WorkgroupSize";
    for (minor, source) in [
        (
            0,
            format!("{by_constant}; ExecutionMode %main LocalSize 2 1 1"),
        ),
        (0, by_constant.into()),
        (
            5,
            format!("{by_constant}; ExecutionMode %main LocalSize 2 1 1"),
        ),
        (6, "ExecutionModeId %main LocalSizeId %X %half %one".into()),
    ] {
        let globals = constant("X", 0, "u32", "2")
            + "%half = SpecConstantOp %u32 UDiv %X %u32_2; %one = Constant %u32 1\n";
        let shader = Shader::valid(&stage(
            "GLCompute",
            "",
            &format!("Version 1 {minor}; {globals}{source}"),
            "",
        ));
        assert_eq!(
            local_sizes(&shader.baked(&[(0, 16)])),
            [[16, 8, 1]],
            "{source}"
        );
        assert_eq!(local_sizes(&shader.baked(&[])), [[2, 1, 1]], "{source}");
    }
}

#[test]
fn each_entry_point_gets_its_own_local_size() {
    let globals = constant("X", 0, "u32", "2")
        + "Version 1 6; %one = Constant %u32 1
           EntryPoint GLCompute %main \"again\"; EntryPoint GLCompute %tall \"tall\"
           EntryPoint Vertex %draw \"draw\"
           ExecutionModeId %main LocalSizeId %X %one %one; ExecutionModeId %tall LocalSizeId %one %X %one";
    let text = stage("GLCompute", "", &globals, "")
        + &function("tall", "Return")
        + &function("draw", "Return");
    assert_eq!(
        local_sizes(&Shader::valid(&text).baked(&[(0, 9)])),
        [[9, 1, 1], [1, 9, 1]]
    );
}

#[test]
fn constants_that_share_an_id_keep_their_defaults_until_it_is_set() {
    let shader = crate::sizes::shared_id();
    for (values, x, group) in [(&[][..], 1, 64), (&[(0, 8)], 8, 8)] {
        let baked = shader.baked(values);
        assert_eq!(
            (local_sizes(&baked), baked.constant("GROUP")),
            (vec![[x, 2, 1]], vec![group])
        );
    }
}

#[test]
fn an_id_may_come_from_a_group() {
    let globals = "Decorate %group SpecId 4; %group = DecorationGroup; GroupDecorate %group %x
        %x = SpecConstant %u32 1";
    assert_eq!(
        Shader::valid(&compute(globals, ""))
            .baked(&[(4, 6)])
            .constant("x"),
        [6]
    );
}

#[test]
fn an_operation_on_what_only_the_device_knows_stays() {
    let globals = constant("N", 0, "u32", "1")
        + "%S = TypeSampler; %size = ConstantSizeOfEXT %u32 %S; %bytes = SpecConstantOp %u32 IMul %size %N";
    let shader = Shader::unchecked(&compute(&globals, ""));
    let baked = bake(&shader, &[(0, 3)]).unwrap();
    let module = Module::parse(&baked).unwrap();
    assert_eq!(
        module.definition(shader.id("bytes")).unwrap().op(),
        Some(Op::SpecConstantOp)
    );
    assert_eq!(module.definition(shader.id("N")).unwrap().operands(), [3]);
}

#[test]
fn a_length_must_be_defined_and_at_least_one() {
    let globals = constant("TOTAL", 0, "i64", "64")
        + &constant("UNRELATED", 1, "i64", "1")
        + &constant("PARTS", 2, "i64", "4")
        + "%length = SpecConstantOp %i64 SDiv %TOTAL %PARTS; %Tile = TypeArray %f32 %length
           %harmless = SpecConstantOp %i64 SDiv %TOTAL %UNRELATED\n"
        + &variable("tile", "Workgroup", "Tile", "");
    let shader = Shader::valid(&compute(&globals, ""));
    for (total, parts, problem) in [
        (3, 4, "is 0, but must be at least 1"),
        (-8, 4, "is -2, but must be at least 1"),
        (1 << 32, 1, "is 4294967296, which does not fit in 32 bits"),
        (8, 0, "is undefined because of a division by zero"),
        (
            i64::MIN,
            -1i64,
            "is undefined because of a division of the lowest integer by -1",
        ),
    ] {
        assert_eq!(
            refusal(&shader, &[(0, total as u64), (2, parts as u64)]),
            format!("the length of `tile` {problem}; it depends on `TOTAL`, `PARTS`")
        );
    }
    assert_eq!(shader.baked(&[(1, 0)]).constant("length"), [16]);
}

#[test]
fn a_workgroup_must_not_be_empty() {
    assert_eq!(
        refusal(&crate::sizes::shared_id(), &[(0, 0)]),
        "the workgroup size of `main` along x is 0, but must be at least 1; it depends on `GROUP`"
    );
}

pub fn growing() -> Shader {
    let types = constant("INNER", 0, "u32", "2")
        + &constant("MIDDLE", 1, "u32", "2")
        + &constant("LAST", 2, "u32", "2")
        + &array("Inner", "f32", "INNER", 4)
        + &structure("Item", &["inner Inner Offset=4"])
        + &array("Items", "Item", "u32_2", 16)
        + &array("Middle", "f32", "MIDDLE", 4)
        + &array("Last", "f32", "LAST", 4);
    let members = [
        "last Last Offset=64",
        "items Items Offset=0",
        "middle Middle Offset=32",
        "x f32 Offset=48",
    ];
    Shader::valid(&buffer(&types, &members))
}

#[test]
fn an_array_may_grow_until_it_meets_something() {
    let shader = growing();
    shader.baked(&[(0, 3), (1, 4), (2, 100_000)]);
    shader.baked(&[(0, 1), (1, 1), (2, 1)]);
    assert_eq!(
        refusal(&shader, &[(1, 5)]),
        "`Data.middle` needs 20 bytes, but the layout leaves it 16; it depends on `MIDDLE`"
    );
    assert_eq!(
        refusal(&shader, &[(0, 4)]),
        "an array's element needs 20 bytes, but the layout leaves it 16; it depends on `INNER`"
    );
}

/// glslang leaves room for one element where a length is an expression.
#[test]
fn the_defaults_may_already_overlap() {
    let types = constant("N", 0, "u32", "4")
        + "%length = SpecConstantOp %u32 IAdd %N %u32_1\n"
        + &array("Values", "f32", "length", 4);
    let shader = Shader::unchecked(&buffer(
        &types,
        &["values Values Offset=0", "tail f32 Offset=4"],
    ));
    assert_eq!(
        refusal(&shader, &[]),
        "`Data.values` needs 20 bytes, but the layout leaves it 4; it depends on `N`"
    );
    shader.baked(&[(0, 0)]);
}
