//! HLSL's register classes, which share their numbers in Vulkan.

use crate::user::{User, dependency};

const SHADER: &str = "struct Overlay { float4 tint; };
ConstantBuffer<Overlay> overlay : register(b1);
StructuredBuffer<float> before : register(t0);
RWStructuredBuffer<float> after : register(u0);
[numthreads(64, 1, 1)] void main(uint3 id : SV_DispatchThreadID) { after[id.x] = before[id.x]; }
";

#[test]
fn a_clash_is_a_warning_that_cannot_be_denied_and_a_shift_mends_it() {
    let mut user = User::new("registers");
    user.write("x.comp.hlsl", SHADER).main(
        r#"#![deny(warnings)]
        mod plain { spirv_inlay::shader! { path: "x.comp.hlsl" } }
        spirv_inlay::shader! { path: "x.comp.hlsl", register_shift: { t: 16, u: 48 }, shaders: { apart: {} } }
        fn main() {
            use apart::bindings::{AFTER, BEFORE, OVERLAY};
            let numbers = [plain::bindings::AFTER.binding(), BEFORE.binding(), AFTER.binding(), OVERLAY.binding()];
            print!("{numbers:?} {} {}", size_of::<apart::Overlay>(), apart::entry::MAIN.bindings().count());
        }"#,
    );
    for compiler in ["glslc", "slangc"] {
        let ran = user
            .set("INLAY_COMPILER", compiler)
            .cargo(&["run"])
            .succeeds();
        assert_eq!(ran.stdout, "[0, 16, 48, 1] 16 2");
        ran.says(&[
            "`before` (a `t` register)",
            "`after` (a `u` register)",
            "binding 0 of set 0",
            "register_shift: {",
            "generated 1 warning",
        ]);
    }
}

#[test]
fn a_reloaded_shader_keeps_its_shift() {
    let user = User::with_dependencies("registers-live", &dependency(&["reload"]));
    user.write("x.comp.hlsl", SHADER).main(
        r#"spirv_inlay::shader! { path: "x.comp.hlsl", register_shift: { u: 7048 } }
        fn main() {
            let text = std::fs::read_to_string("x.comp.hlsl").unwrap();
            std::fs::write("x.comp.hlsl", text.replace("= before", "= 2 * before")).unwrap();
            let mut live = spirv_inlay::Live::new(entry::MAIN);
            while !live.poll().unwrap() { std::thread::yield_now(); }
            print!("{}", live.get().words().contains(&7048));
        }"#,
    );
    assert_eq!(user.run(), "true");
}
