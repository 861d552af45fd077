//! Why the examples' wgpu setup ignores one validation message. When naga is fixed, this test
//! fails, and the exception should go.

use spirv_inlay_examples::particles::step;
use spirv_inlay_examples::setup::wgpu::NAGA_BUG;
use std::io::Write;
use std::process::{Command, Stdio};
use wgpu::naga::{back, front, valid};

fn spirv_val(words: &[u32]) -> Result<(), String> {
    let mut child = Command::new("spirv-val")
        .args(["--target-env", "vulkan1.3", "-"])
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("running spirv-val");
    let bytes = bytemuck::cast_slice(words);
    child.stdin.take().unwrap().write_all(bytes).unwrap();
    let output = child.wait_with_output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr).into();
    output.status.success().then_some(()).ok_or(errors)
}

#[test]
fn naga_turns_a_valid_module_into_an_invalid_one() {
    // The wgpu adapter bakes specialization constants too, since naga rejects most uses of them.
    let words = step::entry::MAIN.bake().unwrap();
    assert_eq!(spirv_val(&words), Ok(()));

    let bytes = bytemuck::cast_slice(&words);
    let module = front::spv::parse_u8_slice(bytes, &Default::default()).unwrap();
    let info = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::all())
        .validate(&module)
        .unwrap();
    // wgpu has naga write the newest version that the device takes.
    let options = back::spv::Options {
        lang_version: (1, 6),
        ..Default::default()
    };
    let rewritten = back::spv::write_vec(&module, &info, &options, None).unwrap();
    let errors = spirv_val(&rewritten).unwrap_err();
    assert!(errors.contains(NAGA_BUG.to_str().unwrap()), "{errors}");
}
