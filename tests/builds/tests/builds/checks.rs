//! What the checks cost, in the binary and in rustc.

use std::fs;

use crate::user::{User, repeat, target_dir};

const STAGE: &str =
    "#version 450\n#include \"block.glsl\"\nvoid main() { if (data.last > 0) USE; }";

/// Two stages whose blocks differ only in the name `RENAMED`, so that linking has to compare them.
fn stages(user: &User, block: &str) -> &'static str {
    user.write("stage.glsl", STAGE).write("block.glsl", block);
    r#"use spirv_inlay::prelude::*;
    spirv_inlay::shader! { path: "stage.glsl", shaders: {
        vs: { stage: "vertex", define: [("USE", "gl_Position.x = 1"), ("RENAMED", "one")] },
        fs: { stage: "fragment", define: [("USE", "discard"), ("RENAMED", "other")] },
    } }
    "#
}

const LINK: &str = "const _: Program = Program::link(&[vs::entry::MAIN, fs::entry::MAIN]);\n";

#[test]
fn checks_add_nothing_to_the_binary() {
    let user = User::new("weightless");
    let block = "layout(binding = 0) uniform Data { vec3 RENAMED; float last; } data;";
    let shaders = stages(&user, block);
    let holds = |rest: &str| {
        user.main(&format!(
            "{shaders}{LINK}#[derive(ShaderLayout)] #[inlay(matches = vs::Data)] #[repr(C)]
            pub struct Own {{ pub one: [f32; 3], pub last: f32 }}
            fn main() {{ print!(\"{{}}\", Own {{ one: [0.0; 3], last: 2.0 }}.last); {rest} }}"
        ));
        assert_eq!(user.run(), "2");
        let binary = fs::read(target_dir().join("debug/user-weightless")).unwrap();
        let binary = String::from_utf8_lossy(&binary);
        ["is at byte", "cannot be in one pipeline", "stage.glsl"].map(|text| binary.contains(text))
    };
    assert_eq!(holds(""), [false; 3]);
    // The same messages and layouts are found once the program runs a check itself.
    let linking = "spirv_inlay::Program::try_link(&[vs::entry::MAIN]).unwrap();";
    assert_eq!(holds(linking), [true; 3]);
}

/// rustc gives a constant only so many steps and stack frames.
#[test]
fn the_widest_and_deepest_structs_are_checked_to_their_ends() {
    const MEMBERS: usize = 4000;
    const LEVELS: usize = 30;
    let user = User::new("checked-to-the-end");
    let block = format!(
        "struct S0 {{ float RENAMED; }};\n{}\
         layout(binding = 0) readonly buffer Data {{ {} S{LEVELS} deep; float last; }} data;",
        repeat(LEVELS, |i| format!(
            "struct S{} {{ S{i} inner; }};\n",
            i + 1
        )),
        repeat(MEMBERS, |i| format!("float member{i};\n")),
    );
    let shaders = stages(&user, &block);
    let program = |innermost: &str, last: &str| {
        let derive = "#[derive(ShaderLayout)] #[repr(C)]";
        format!(
            "{shaders}{LINK}{derive} struct L0 {{ one: {innermost} }}\n{}\
             {derive} #[inlay(matches = vs::Data)] struct Own {{ {} deep: L{LEVELS}, last: {last} }}\n\
             fn main() {{}}",
            repeat(LEVELS, |i| format!(
                "{derive} struct L{} {{ inner: L{i} }}\n",
                i + 1
            )),
            repeat(MEMBERS, |i| format!("member{i}: f32,\n")),
        )
    };
    let said = user.main(&program("f32", "f32")).check().succeeds().stderr;
    assert!(!said.contains("taking a long time"), "{said}");
    let ran = user.main(&program("u32", "f32")).check();
    ran.has_errors(1)
        .says(&["`Own::deep.inner.inner", "holds `u32`"]);
    let ran = user.main(&program("f32", "u32")).check();
    ran.has_errors(1).says(&["`Own::last` holds `u32`"]);
}
