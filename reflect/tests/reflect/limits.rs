//! Modules that are built to exhaust time, memory or the stack.

use spirv_inlay_reflect::limits::*;
use spirv_inlay_reflect::{ErrorKind, Length, Type, bake, reflect};

use crate::support::Shader;
use crate::support::text::*;

#[track_caller]
fn assert_past_limit(words: &[u32], counted: &str) {
    let error = reflect(words).expect_err("it should be past a limit");
    let is_that_limit =
        matches!(error.kind(), ErrorKind::LimitExceeded { what, .. } if what.contains(counted));
    assert!(is_that_limit, "{error}");
}

fn repeat(count: usize, line: impl Fn(usize) -> String) -> String {
    (1..=count).map(line).collect::<Vec<_>>().join("\n") + "\n"
}

/// `L0` to `L<levels>`, each of which holds the one before twice.
fn doubled(levels: usize, leaf: &str, leaf_size: u64) -> String {
    structure("L0", &[&format!("x {leaf} Offset=0")])
        + &repeat(levels, |level| {
            let (inner, offset) = (level - 1, (leaf_size << (level - 1)) as u32);
            structure(
                &format!("L{level}"),
                &[
                    &format!("a L{inner} Offset=0"),
                    &format!("b L{inner} Offset={offset}"),
                ],
            )
        })
}

#[test]
fn a_header_that_claims_four_billion_ids() {
    let mut words = Shader::valid(&compute("", "")).words;
    words[3] = u32::MAX;
    let error = reflect(&words).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the module is past the limit of 4194303 ids (at word 3)"
    );
    words[3] = MAX_ID_BOUND;
    assert!(reflect(&words).is_ok());
}

#[test]
fn types_and_constants_that_contain_themselves() {
    for types in [
        structure("T", &["me T Offset=0"]),
        array("T", "T", "u32_2", 4),
        structure("T", &["other U Offset=0"]) + &structure("U", &["other T Offset=0"]),
        "%T = TypeVector %T 2".into(),
        "%n = SpecConstantOp %u32 IAdd %n %n\n".to_owned() + &array("T", "f32", "n", 4),
        "%v = SpecConstantComposite %u32x2 %v %v; %T = TypeStruct".into(),
    ] {
        let error = Shader::unchecked(&buffer(&types, &["a T Offset=0"])).error();
        assert!(error.to_string().contains("contains itself"), "{error}");
    }
}

#[test]
fn thirty_levels_of_doubled_structs() {
    let shader = Shader::unchecked(&buffer(&doubled(30, "u8", 1), &["a L30 Offset=0"]));
    assert_eq!(shader.interface().types.len(), 33);
    assert_eq!(bake(&shader, &[]).unwrap(), shader.words);
    assert_past_limit(
        &Shader::unchecked(&buffer(&doubled(30, "f32", 4), &["a L30 Offset=0"])),
        "bytes in a block",
    );

    let input = doubled(30, "f32", 4) + &variable("it", "Input", "L30", "Location=0");
    assert_past_limit(
        &Shader::unchecked(&stage("Vertex", "%it", &input, "")),
        "inputs or outputs",
    );

    let selected = doubled(30, "f32", 4)
        + &constant("on", 0, "bool", "true")
        + "%null = ConstantNull %L30; %chosen = SpecConstantOp %L30 Select %on %null %null";
    assert_past_limit(&Shader::unchecked(&compute(&selected, "")), "steps");
}

#[test]
fn nesting_up_to_the_limit() {
    let nested = |levels: usize| {
        let types = array("A0", "f32", "u32_1", 4)
            + &repeat(levels - 2, |level| {
                array(&format!("A{level}"), &format!("A{}", level - 1), "u32_1", 4)
            });
        Shader::unchecked(&buffer(&types, &[&format!("a A{} Offset=0", levels - 2)]))
    };
    assert_eq!(
        nested(MAX_TYPE_NESTING).interface().types.len(),
        MAX_TYPE_NESTING + 1
    );
    assert_past_limit(&nested(MAX_TYPE_NESTING + 1), "nested types");
    assert_past_limit(&nested(5000), "nested types");
}

#[test]
fn strides_and_offsets_that_overflow() {
    let huge = array("Huge", "f32", "u32_4294967295", u32::MAX);
    for (types, member) in [
        (array("T", "f32", "u32_3", 1 << 31), "a T Offset=0"),
        (
            huge + &array("T", "Huge", "u32_4294967295", u32::MAX),
            "a T Offset=0",
        ),
        (String::new(), "a f32x4x4 Offset=0 MatrixStride=0x80000000"),
        (String::new(), "a f32 Offset=0xFFFFFFFC"),
        ("%T = TypeVector %f64 0xFFFFFFFF".into(), "a T Offset=0"),
    ] {
        assert_past_limit(
            &Shader::unchecked(&buffer(&types, &[member])),
            "bytes in a block",
        );
    }
}

#[test]
fn large_blocks_are_legal() {
    let types = array("T", "f32", "u32_67108864", 4);
    let interface = Shader::valid(&buffer(&types, &["a T Offset=0"])).interface();
    assert!(matches!(
        interface.types[1],
        Type::Array {
            length: Length::Fixed(67_108_864),
            ..
        }
    ));

    let members: Vec<_> = (0..4000)
        .map(|index| format!("m{index} f32 Offset={}", 4 * index))
        .collect();
    let members: Vec<_> = members.iter().map(String::as_str).collect();
    let interface = Shader::unchecked(&buffer("", &members)).interface();
    assert_eq!(
        crate::support::structure(&interface, "Data").members[3999].offset,
        15996
    );
}

#[test]
fn long_chains_need_no_stack() {
    let calls = repeat(10_000, |n| {
        function(
            &format!("f.{n}"),
            &format!("%r{n} = FunctionCall %void %f.{}; Return", n - 1),
        )
    });
    let text = fragment(
        "",
        &(function("f.0", "Kill") + &calls),
        "%r = FunctionCall %void %f.10000",
    );
    assert!(Shader::unchecked(&text).interface().entry_points[0].can_discard);

    let sum = constant("s0", 0, "u32", "1")
        + &repeat(10_000, |n| {
            format!("%s{n} = SpecConstantOp %u32 IAdd %s{} %s0", n - 1)
        });
    let baked = Shader::unchecked(&compute(&sum, "")).baked_unchecked(&[(0, 2)]);
    assert_eq!(baked.constant("s10000"), [20_002]);
    let as_length = sum + "%T = TypeArray %f32 %s10000";
    assert_past_limit(
        &Shader::unchecked(&compute(&as_length, "")),
        "that sizes depend on",
    );
}

#[test]
fn a_huge_null_constant_costs_nothing_until_it_is_changed() {
    let null = "%T = TypeArray %u32 %u32_4000000000; %null = ConstantNull %T\n";
    let read = format!("{null}%x = SpecConstantOp %u32 CompositeExtract %null 3999999999");
    assert_eq!(
        Shader::unchecked(&compute(&read, ""))
            .baked_unchecked(&[])
            .constant("x"),
        [0]
    );
    let changed = format!("{null}%x = SpecConstantOp %T CompositeInsert %u32_1 %null 0");
    assert_past_limit(
        &Shader::unchecked(&compute(&changed, "")),
        "parts in a computed constant",
    );
}

#[test]
fn a_group_that_multiplies_its_decorations() {
    let globals = "Decorate %group Restrict\n".repeat(1500)
        + "%group = DecorationGroup; GroupDecorate %group"
        + &" %main".repeat(1500);
    assert_past_limit(
        &Shader::unchecked(&compute(&globals, "")),
        "names and decorations",
    );
}

#[test]
fn a_module_of_four_mebibytes_is_within_every_limit() {
    let body = "%p = AccessChain %Word %a %u32_0; %x = Load %u32 %p; Store %p %x";
    let mut shader = Shader::valid(&compute(&crate::usage::globals(), body));
    let [word, a, zero, uint] = ["Word", "a", "u32_0", "u32"].map(|name| shader.id(name).0);
    let (at, end) = (shader.offset("p"), shader.len() - 2);
    let [chain, load, store] = [at, at + 5, at + 9].map(|at| shader[at]);
    let tail = shader.words.split_off(end);
    while shader.len() < 1 << 20 {
        let (p, x) = (shader[3], shader[3] + 1);
        shader.words[3] += 2;
        shader
            .words
            .extend([chain, word, p, a, zero, load, uint, x, p, store, p, x]);
    }
    shader.words.extend(tail);
    assert_eq!(crate::usage::main_uses(&shader), "a:rw");
}
