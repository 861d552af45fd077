//! What a real compiler writes, for SPIR-V 1.0, 1.5 and 1.6.

use spirv_inlay_reflect::{Length, ResourceCount, bake, reflect, strip};

use crate::bake::local_sizes;
use crate::support::tools::glslc;
use crate::support::{assert_frozen, validate};
use crate::usage::uses;

const SOURCE: &str = "#version 450
layout(local_size_x_id = 0, local_size_y = 2, local_size_z_id = 1) in;
layout(constant_id = 0) const uint GROUP = 64;
layout(constant_id = 2) const int RADIUS = 1;
layout(constant_id = 3) const bool WIDE = false;
layout(constant_id = 4) const float GAIN = 0.5;
const uvec2 SHAPE = uvec2(GROUP, RADIUS).yx * 2u;
const double PRECISE = double(GAIN);

layout(binding = 0) uniform sampler2D taps[WIDE ? 2 * RADIUS + 1 : 1];
layout(binding = 1, rgba8) uniform image2D target;
layout(binding = 2) buffer Totals { uint count; float values[RADIUS]; } totals;
layout(binding = 3) buffer Input { float data[]; } source;
shared float tile[gl_WorkGroupSize.x + SHAPE.x];

vec4 tap(sampler2D from) { return textureLod(from, vec2(SHAPE), 0); }

void main() {
    tile[gl_LocalInvocationIndex] = source.data[RADIUS % 3] * float(PRECISE);
    imageStore(target, ivec2(gl_WorkGroupSize.xz), tap(taps[0]) * tile[0]);
    atomicAdd(totals.count, GROUP);
}";

#[test]
fn reflecting_baking_and_stripping() {
    for (vulkan, minor, debug) in [("1.0", 0, "-g"), ("1.2", 5, "-O0"), ("1.3", 6, "-g")] {
        let target = format!("--target-env=vulkan{vulkan}");
        let words = glslc(SOURCE, &["-fshader-stage=compute", &target, debug]);
        let interface = reflect(&words).unwrap();
        assert_eq!(interface.version, (1, minor));
        assert_eq!(
            uses(&interface, &interface.entry_points[0]),
            "taps:r target:w totals:rw source:r"
        );
        let constants = interface.spec_constants.iter();
        assert_eq!(
            constants.map(|found| found.id).collect::<Vec<_>>(),
            [0, 1, 2, 3, 4]
        );

        let stripped = strip(&words).unwrap();
        validate(&stripped);
        for words in [words, stripped] {
            let baked = bake(&words, &[(0, 32), (1, 3), (2, 4), (3, 1)]).unwrap();
            validate(&baked);
            assert_frozen(&baked);
            assert_eq!(local_sizes(&baked), [[32, 2, 3]]);
            let count = reflect(&baked).unwrap().resources[0].count;
            assert_eq!(count, ResourceCount::Array(Length::Fixed(9)));
        }
    }
}

#[test]
fn unlisting_keeps_exactly_what_the_code_names() {
    let source = "#version 450
        layout(binding = 0) uniform Unused { float a; };
        layout(binding = 1) buffer Measured { float b[]; };
        layout(binding = 2) uniform sampler2D spare;
        layout(push_constant) uniform Push { float c; };
        layout(location = 0) in float unread;
        layout(location = 0) out int count;
        void main() { count = b.length(); }";
    let words = glslc(
        source,
        &["-fshader-stage=fragment", "--target-env=vulkan1.2"],
    );
    let summary = |words: &[u32]| {
        let entry = reflect(words).unwrap().entry_points.remove(0);
        let used = entry
            .resources
            .iter()
            .map(|used| (used.resource, used.is_referenced));
        (
            Vec::from_iter(used),
            entry.push_block,
            entry.references_push_block,
            entry.inputs.len(),
        )
    };
    assert_eq!(
        summary(&words),
        (vec![(0, false), (1, true), (2, false)], Some(0), false, 1)
    );
    let unlisted = spirv_inlay_reflect::unlist_unused(&words).unwrap();
    validate(&unlisted);
    assert_eq!(summary(&unlisted), (vec![(1, true)], None, false, 1));
}
