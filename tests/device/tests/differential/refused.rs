//! What wgpu cannot compute rightly is refused, by its GLSL name and with a remedy.

use crate::shader::{Build, Shader};
use crate::template::Case;
use spirv_inlay::Stage::{self, Compute, Fragment};
use spirv_inlay::wgpu_31::shader_module;

/// What stands before `|||` is declared outside the function.
#[rustfmt::skip]
const REFUSED: &[(Stage, &str, &str)] = &[
    (Compute, "put(textureLod(SHADOW, @t3, 1));", "`textureLod` or `textureGrad` on a shadow sampler"),
    (Compute, "put(textureLod(SHADOW, @t3, inputs[0]));", "`textureLod` or `textureGrad` on a shadow sampler"),
    (Compute, "put(textureGrad(SHADOW, @t3, vec2(0.5), vec2(0)));", "`textureLod` or `textureGrad` on a shadow sampler"),
    (Fragment, "put(texture(SHADOW, @t3, 1));", "a bias on a shadow sampler"),
    (Compute, "layout(binding = 20) uniform sampler2DShadow maps[2]; ||| put(texture(maps[1], @t3));", "an array of shadow samplers"),
    (Compute, "layout(binding = 20) uniform texture2D maps[2]; ||| put(texture(sampler2DShadow(maps[1], comparing), @t3));", "an array of shadow samplers"),
    (Compute, "layout(binding = 20) uniform sampler2D maps[2]; ||| put(texelFetch(maps[1], @k2, 0));", "`texelFetch` on an element"),
    (Compute, "layout(binding = 20, r32f) uniform image2D maps[2]; ||| imageStore(maps[1], @k2, vec4(0));", "`imageStore` on an element"),
    (Compute, "struct S { uint a; float b; }; shared S s[2]; ||| atomicAdd(s[0].a, 1); S t = s[1]; s[0] = t;", "a whole struct or array"),
    (Compute, "shared uint s[4]; ||| atomicAdd(s[0], 1); s = uint[](1,2,3,4);", "a whole struct or array"),
    (Compute, "put(texture(COUNTS, @t2));", "`texture` on an integer sampler"),
    (Compute, "put(textureGatherOffset(PLANE, @t2, ivec2(inputs[0])));", "`textureGatherOffset`"),
    (Compute, "put(textureGatherOffsets(PLANE, @t2, ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3))));", "`textureGatherOffsets`"),
    (Fragment, "put(textureQueryLod(PLANE, @t2));", "`textureQueryLod`"),
    (Fragment, "put(texture(LINE, @t1, 1));", "`texture`"),
    (Compute, "put(imageAtomicAdd(board, ivec2(0), 1));", "`imageAtomic…`"),
    (Compute, "put(atomicAdd(pair.x, 1));", "an atomic function on a component of a shared vector"),
    (Compute, "precise float a = inputs[0], b = (a + 1) - a; put(b);", "`precise`"),
    (Compute, "put(float(packDouble2x32(uvec2(inputs[0]))));", "`packDouble2x32`"),
    (Fragment, "put(interpolateAtCentroid(smooth_));", "`interpolateAt…`"),
    (Fragment, "put(gl_HelperInvocation);", "`gl_HelperInvocation`"),
    (Fragment, "put(helperInvocationEXT());", "`helperInvocationEXT`"),
    (Fragment, "put(gl_SamplePosition);", "`gl_SamplePosition`"),
    (Fragment, "put(gl_SampleMaskIn[0]);", "`gl_SampleMask"),
    (Fragment, "gl_SampleMask[0] = 1;", "`gl_SampleMask"),
    (Fragment, "put(gl_Layer);", "`gl_Layer`"),
    (Fragment, "memoryBarrierBuffer(); put(1);", "`memoryBarrier"),
    (Compute, "put(subgroupElect());", "`subgroupElect`"),
    (Compute, "put(subgroupAllEqual(inputs[0]));", "`subgroupAllEqual`"),
    (Compute, "put(subgroupBallotBitCount(subgroupBallot(true)));", "`subgroupBallotBitCount`"),
    (Compute, "put(subgroupInclusiveMin(inputs[0]));", "`subgroup"),
    (Compute, "put(subgroupClusteredAdd(inputs[0], 2));", "`subgroupClustered"),
    (Compute, "put(subgroupQuadSwapVertical(inputs[0]));", "`subgroupQuad"),
    (Compute, "put(gl_SubgroupLtMask);", "`gl_SubgroupLtMask`"),
];

#[test]
fn each_refusal_names_the_construct_and_a_remedy() {
    let mut faults = Vec::new();
    for &(stage, template, name) in REFUSED {
        let case = Case::new(template, &mut fastrand::Rng::with_seed(1));
        let shader = Shader::new(&[case], Build::of(stage)).unwrap();
        let message =
            shader_module(shader.entry).map_or_else(|it| it.to_string(), |_| "taken".into());
        // naga's own messages number the parts of its IR, as in `Expression [12]`.
        if !message.contains(name) || !message.contains("\nhelp: ") || message.contains(" [") {
            faults.push(format!("{template}\n    {message}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
