//! Under a 2 GiB cap on memory, rustc lives through the worst shaders.

use crate::user::{Ran, User, dependency, repeat};

/// With the built-in glslang, which shares rustc's memory and takes it along when it crashes.
fn user(name: &str) -> User {
    let mut user = User::with_dependencies(name, &dependency(&["glslang"]));
    user.set("INLAY_CACHE", "off")
        .main("fn main() {}")
        .cargo(&["build"])
        .succeeds();
    user
}

/// The limit on processor time only keeps a hang from stalling the tests.
fn build_capped(user: &User) -> Ran {
    let script = "ulimit -v 2097152 && ulimit -t 120 && exec \"$0\" build";
    user.command("sh", &["-c", script, env!("CARGO")])
}

fn glsl(declarations: &str, body: &str) -> String {
    format!("#version 450\n{declarations}\nvoid main() {{ {body} }}\n")
}

/// A compute shader whose storage buffer is `%Block`, and whose entry point calls `%first`.
fn assemble(user: &User, name: &str, decorations: &str, types: &str, functions: &str) {
    let source = format!(
        "OpCapability Shader\nOpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main \"main\"\nOpExecutionMode %main LocalSize 1 1 1
        OpDecorate %data DescriptorSet 0\nOpDecorate %data Binding 0
        OpDecorate %Block BufferBlock\nOpMemberDecorate %Block 0 Offset 0\n{decorations}
        %void = OpTypeVoid\n%function = OpTypeFunction %void\n%uint = OpTypeInt 32 0\n{types}
        %pointer = OpTypePointer Uniform %Block\n%data = OpVariable %pointer Uniform
        {}{functions}",
        function("main", Some("first"))
    );
    user.write("x.spvasm", source)
        .command("glslc", &["-c", "x.spvasm", "-o", name])
        .succeeds();
}

/// A module whose structs each hold the previous one twice. The first has 4 bytes.
fn assemble_doubling(user: &User, name: &str, levels: usize) {
    let offsets = repeat(levels, |i| {
        format!(
            "OpMemberDecorate %S{0} 0 Offset 0\nOpMemberDecorate %S{0} 1 Offset {1}\n",
            i + 1,
            4u32 << i
        )
    });
    let structs = repeat(levels, |i| {
        format!("%S{} = OpTypeStruct %S{i} %S{i}\n", i + 1)
    });
    let types = format!("%S0 = OpTypeFloat 32\n{structs}%Block = OpTypeStruct %S{levels}");
    assemble(user, name, &offsets, &types, &function("first", None));
}

fn function(name: &str, callee: Option<&str>) -> String {
    let call = callee.map(|callee| format!("%{name}_call = OpFunctionCall %void %{callee}\n"));
    format!(
        "%{name} = OpFunction %void None %function\n%{name}_start = OpLabel\n{}OpReturn\nOpFunctionEnd\n",
        call.unwrap_or_default()
    )
}

/// One run takes them all, and each must be one error.
#[test]
fn what_is_past_a_limit_is_a_compile_error() {
    let user = user("refused");
    user.write("cycle.comp", glsl("#include \"cycle.glsl\"", ""))
        .write("cycle.glsl", "#include \"cycle.glsl\"");
    user.write(
        "long.comp",
        glsl("float x;", &format!("x = x{};", " + x".repeat(50_000))),
    );
    let structs = repeat(30, |i| format!("struct S{} {{ S{i} a, b; }};\n", i + 1));
    user.write(
        "doubling.comp",
        glsl(
            &format!(
                "struct S0 {{ int a; }};\n{structs}layout(binding = 0) buffer B {{ S30 s; }};"
            ),
            "",
        ),
    );

    let leaf = function("first", None);
    assemble(&user, "ids.spv", "", "%Block = OpTypeStruct %uint", &leaf);
    let mut ids = user.snapshot().remove("ids.spv").unwrap();
    ids[12..16].fill(0xFF);
    user.write("ids.spv", ids);
    assemble(
        &user,
        "itself.spv",
        "",
        "%Block = OpTypeStruct %Block",
        &leaf,
    );
    assemble_doubling(&user, "doubling.spv", 30);
    // These fit the limit on bytes.
    assemble_doubling(&user, "smaller.spv", 27);
    let types = "%many = OpConstant %uint 4294967295\n%row = OpTypeArray %uint %many
        %table = OpTypeArray %row %many\n%Block = OpTypeStruct %table";
    let strides =
        "OpDecorate %row ArrayStride 4294967292\nOpDecorate %table ArrayStride 4294967292";
    assemble(&user, "strides.spv", strides, types, &leaf);

    let cases = [
        ("cycle.comp", "includes itself without end"),
        ("long.comp", "more than 8192 operators"),
        ("doubling.comp", "more than 65536 members"),
        ("ids.spv", "4194303"),
        ("itself.spv", "contains itself"),
        (
            "doubling.spv",
            "doubling.spv cannot be used: the module is past the limit",
        ),
        ("smaller.spv", "smaller.spv has more than 65536 members"),
        (
            "strides.spv",
            "strides.spv cannot be used: the module is past the limit",
        ),
    ];
    let modules = repeat(cases.len(), |i| {
        format!(
            "mod m{i} {{ spirv_inlay::shader! {{ path: {:?} }} }}\n",
            cases[i].0
        )
    });
    let ran = build_capped(user.main(&(modules + "fn main() {}")));
    ran.has_errors(cases.len())
        .says(&cases.map(|(_, said)| said));
}

#[test]
fn what_is_huge_or_odd_but_within_the_limits_builds_and_runs() {
    let user = user("huge");
    user.write(
        "huge.comp",
        glsl(
            "layout(binding = 0) buffer Huge { uint count; uint cells[67108864]; };",
            "",
        ),
    );
    let members = repeat(4000, |i| format!("{} m{i};\n", ["float", "vec3"][i % 2]));
    user.write(
        "wide.comp",
        glsl(
            &format!("layout(binding = 0) buffer Wide {{ {members} }};"),
            "",
        ),
    );
    let calls = function("first", Some("second")) + &function("second", Some("first"));
    assemble(
        &user,
        "calls.spv",
        "",
        "%Block = OpTypeStruct %uint",
        &calls,
    );
    assemble_doubling(&user, "doubling.spv", 14);

    user.main(
        r#"use spirv_inlay::prelude::*;
        mod huge { spirv_inlay::shader! { path: "huge.comp" } }
        mod wide { spirv_inlay::shader! { path: "wide.comp" } }
        mod calls { spirv_inlay::shader! { path: "calls.spv" } }
        mod doubling { spirv_inlay::shader! { path: "doubling.spv" } }
        fn main() {
            let mut huge = huge::Huge::zeroed_box();
            huge.cells.fill(0x0707_0707);
            assert_eq!((huge.as_bytes().len(), huge.as_bytes().last()), ((256 << 20) + 4, Some(&7)));

            let wide = pack!(wide::Wide { m3999: [1.0, 2.0, 3.0], ..Default::default() });
            assert!(wide != wide::Wide::ZERO && format!("{wide:?}").contains("m3999: [1.0, 2.0, 3.0]"));
            assert_eq!(std::mem::offset_of!(wide::Wide, m3999), 2000 * 16);

            print!("{}", calls::entry::MAIN.name());
            assert_eq!(doubling::entry::MAIN.bindings().count(), 0);
        }"#,
    );
    build_capped(&user).succeeds();
    assert_eq!(user.run(), "main");
}
