//! Blocks that are reached through `VK_EXT_descriptor_heap`.

use spirv_inlay::DeviceAddress;
use spirv_inlay::prelude::*;

mod glsl {
    spirv_inlay::shader! { bytes: "shaders/descriptor_heap.comp.spv" }
}

mod slang {
    spirv_inlay::shader! { bytes: "shaders/descriptor_heap.slang.spv" }
}

#[test]
fn blocks_in_a_heap_get_structs_and_no_bindings() {
    assert_layout!(
        glsl::Weather {
            drag: 0,
            wind: 16,
            gust: 32
        } = 48
    );
    let _: DeviceAddress<glsl::Gust> = glsl::Weather::ZERO.gust;
    assert_eq!(
        glsl::Sparks {}.with_elements(&[glsl::Spark::ZERO; 2]).len(),
        32
    );
    assert_eq!(glsl::entry::MAIN.bindings().len(), 0);
}

#[test]
fn a_heaps_blocks_count_for_the_layout_features() {
    assert_layout!(glsl::Curve { points: 0 } = 8);
    let interface = spirv_inlay_reflect::reflect(glsl::WORDS).unwrap();
    assert!(interface.needs_uniform_standard_layout);
    assert_eq!(interface.heap_blocks.len(), 3);
}

#[test]
fn slangs_buffers_in_a_heap_are_named_after_their_elements() {
    assert_layout!(slang::Weather { drag: 0, wind: 16 } = 32);
    let _: slang::SparkBufferElement = slang::Spark::ZERO;
    assert_eq!(
        (
            slang::SparkBuffer::size_for(1),
            slang::FloatBuffer::size_for(1)
        ),
        (16, 4)
    );
}

mod uses {
    spirv_inlay::shader! { path: "shaders/heap_uses.slang", vulkan_version: "1.3", shaders: {
        both: { define: [("USES", 2)] },
        image: { define: [("USES", 1)] },
        neither: { define: [("USES", 0)] },
    } }
}

#[test]
fn slangs_heap_bindings_keep_their_names_when_a_use_goes() {
    use spirv_inlay::DescriptorKind::{SampledImage, Sampler};
    macro_rules! kinds {
        ($($shader:ident),*) => {[$(
            [uses::$shader::bindings::__SLANG_RESOURCE_HEAP.kind(), uses::$shader::bindings::__SLANG_RESOURCE_HEAP_2.kind()]
        ),*]};
    }
    assert_eq!(kinds!(both, image, neither), [[Sampler, SampledImage]; 3]);
}
