//! The same judgement by Chromium's compiler.

use crate::invented::{BROWSER_GLSL, BROWSER_WGSL, SEED};
use crate::on_wgpu::count_with;
use spirv_inlay::DescriptorKind;
use spirv_inlay_device_tests::backends::for_browser;
use spirv_inlay_device_tests::browser::Browser;

#[test]
#[ignore = "needs Chromium, so scripts/test-browser runs it"]
fn the_browser_reads_what_rust_wrote() {
    let mut browser = Browser::open().unwrap();
    for (name, shaders) in [
        ("browser-wgsl", BROWSER_WGSL),
        ("browser-glsl", BROWSER_GLSL),
    ] {
        let counts = count_with(name, shaders, |entry, buffers, _| {
            let described = Vec::from_iter(buffers.iter().map(|&(number, bytes)| {
                let binding = entry.bindings().find(|it| it.binding() == number).unwrap();
                let ty = match binding.kind() {
                    DescriptorKind::UniformBuffer => "uniform",
                    _ if binding.declared_access().writes() => "storage",
                    _ => "read-only-storage",
                };
                // The struct of a WGSL block has the size that a browser wants.
                let is_exact = entry.is_wgsl() && binding.element_size().is_none();
                let mut bytes = bytes.to_vec();
                bytes.resize(
                    bytes.len().next_multiple_of(if is_exact { 4 } else { 64 }),
                    0xEE,
                );
                (number, ty, bytemuck::pod_collect_to_vec(&bytes))
            }));
            let described = Vec::from_iter(described.iter().map(|it| (it.0, it.1, &it.2[..])));
            let output = browser.compute(&for_browser(entry)?, &described)?;
            let both = output.iter().zip(buffers);
            Ok(both
                .map(|(words, (_, sent))| bytemuck::cast_slice(words)[..sent.len()].to_vec())
                .collect())
        });
        assert_eq!(counts, (0, 0), "with PROPERTY_SEED={SEED}");
    }
    assert_eq!(browser.console(), [""; 0]);
}
