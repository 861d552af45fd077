//! HLSL's register classes, which share their numbers in Vulkan.

use crate::user::{User, dependency};

const SHADER: &str = "struct Overlay { float4 tint; };
ConstantBuffer<Overlay> overlay : register(b1);
StructuredBuffer<float> before : register(t0);
RWStructuredBuffer<float> after : register(u0);
[numthreads(64, 1, 1)] void main(uint3 id : SV_DispatchThreadID) { after[id.x] = before[id.x]; }
";

#[test]
fn a_clash_is_an_error_and_a_shift_mends_it() {
    let mut user = User::new("registers");
    user.write("x.comp.hlsl", SHADER);
    for compiler in ["glslc", "slangc"] {
        user.set("INLAY_COMPILER", compiler);
        user.main(r#"spirv_inlay::shader! { path: "x.comp.hlsl" } fn main() {}"#);
        user.check().has_errors(1).says(&[
            "`before` (a `t` register)",
            "`after` (a `u` register)",
            "binding 0 of set 0",
            "register_shift: { t: 16, s: 32, u: 48 }",
        ]);
        user.main(
            r#"spirv_inlay::shader! { path: "x.comp.hlsl", register_shift: { t: 16, s: 32, u: 48 } }
            fn main() {
                use bindings::{AFTER, BEFORE, OVERLAY};
                let numbers = [BEFORE.binding(), AFTER.binding(), OVERLAY.binding()];
                print!("{numbers:?} {} {}", size_of::<Overlay>(), entry::MAIN.bindings().count());
            }"#,
        );
        assert_eq!(user.run(), "[16, 48, 1] 16 2");
    }
}

/// Vulkan can take the two from one combined descriptor.
#[test]
fn a_texture_beside_its_sampler_is_a_warning_like_any_other() {
    let mut user = User::new("registers-combined");
    let shader = "Texture2D sky : register(t0); SamplerState soft : register(s0);
        float4 main() : SV_Target { return sky.Sample(soft, 0); }";
    user.write("x.frag.hlsl", shader)
        .main(r#"spirv_inlay::shader! { path: "x.frag.hlsl" } fn main() {}"#);
    let checked = user.set("INLAY_COMPILER", "glslc").check().succeeds();
    checked.says(&["`sky` (a `t` register)", "generated 1 warning"]);

    let denying = |options: &str| {
        format!(
            r#"#![deny(warnings)] spirv_inlay::shader! {{ path: "x.frag.hlsl", {options} }} fn main() {{}}"#
        )
    };
    user.main(&denying("")).check().has_errors(1);
    user.main(&denying("warnings: false")).check().succeeds();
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
