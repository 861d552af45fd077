//! What wgpu cannot translate, in the words of the shader's language.

use alloc::{format, string::String};

const WITHOUT: &str = "do without it";
const WHOLE: &str =
    "a copy of a whole struct or array in shared memory, which atomic functions also work on";

/// The start of a SPIR-V name, what GLSL and HLSL write to get it, and the remedy. The first that fits
/// counts. A name that SPIR-V does not have is a case that the rewrite tells apart.
#[rustfmt::skip]
const WORDS: &[(&str, [&str; 2], &str)] = &[
    ("ShadowLod", ["`textureLod` or `textureGrad` on a shadow sampler, at another level than 0", "`SampleCmpLevel` or `SampleCmpGrad`, at another level than 0"], "give it a level or gradients of constant 0, and bind a view of the level that you want"),
    ("ShadowBias", ["a bias on a shadow sampler", "`SampleCmpBias`"], "take out the bias"),
    ("ShadowArray", ["an array of shadow samplers or of their textures", "an array of comparison samplers or of their textures"], "use the layers of one array texture, or a binding for each"),
    ("ShadowMixed", ["one texture or sampler both with and without a comparison"; 2], "bind it twice, once for each use"),
    ("IntegerSample", ["`texture` on an integer sampler", "`Sample` on an integer texture"], "fetch or gather its texels"),
    ("SharedComponent", ["an atomic function on a component of a shared vector"; 2], "declare an array of scalars"),
    ("WideSwitch", ["a `switch` on a 64-bit integer"; 2], "convert it to 32 bits, or use `if`"),
    ("NoContraction", ["`precise`"; 2], "take it out, if the driver may fuse and reorder these operations"),
    ("ConstOffsets", ["`textureGatherOffsets`", "`Gather` with four offsets"], "gather once for each offset"),
    ("ImageGatherExtended", ["`textureGatherOffsets`, or `textureGatherOffset` with a variable offset", "`Gather` with a variable offset, or with four"], "add the offset, divided by the texture's size, to the coordinate"),
    ("ImageTexelPointer", ["`imageAtomic…`", "`Interlocked…` on a texture"], "keep the texels in a storage buffer"),
    ("ImageQueryLod", ["`textureQueryLod`", "`CalculateLevelOfDetail`"], "work the level out from the coordinate's derivatives"),
    ("ImageQuery", ["`textureSize`, `imageSize` or another query on such an image", "`GetDimensions` on such a texture"], "pass the size in a uniform"),
    ("ImageSample", ["`texture` with such an image or argument", "`Sample` with such a texture or argument"], "use a 2D texture"),
    ("ImageGather", ["`textureGather` on such an image", "`Gather` on such a texture"], "fetch the four texels"),
    ("ImageFetch", ["`texelFetch` on an element of an array of textures", "`Load` on an element of an array of textures"], "sample it with a sampler that does not filter"),
    ("ImageRead", ["`imageLoad` on an element of an array of images", "a load from an element of an array of textures"], "give the image a binding of its own"),
    ("ImageWrite", ["`imageStore` on an element of an array of images", "a store to an element of an array of textures"], "give the image a binding of its own"),
    ("ImageSparse", ["`sparseTexture…`", "a sample with a status"], WITHOUT),
    ("Sparse", ["`sparseTexture…`", "a sample with a status"], WITHOUT),
    ("MinLod", ["`textureClampARB`", "a sample with a clamp"], "set the sampler's `lod_min_clamp`"),
    ("InputAttachment", ["`subpassInput`", "`SubpassInput`"], "use a texture"),
    ("Interpolat", ["`interpolateAt…`", "`EvaluateAttribute…`"], "declare the input `centroid` or `sample`"),
    ("DrawParameters", ["`gl_BaseVertex`, `gl_BaseInstance` or `gl_DrawID`", "`SV_VertexID` or `SV_InstanceID`, which slangc counts from the base"], "pass the base in a uniform; with slangc, write `SV_VulkanVertexID` or `SV_VulkanInstanceID`"),
    ("SampleMask", ["`gl_SampleMask` or `gl_SampleMaskIn`", "`SV_Coverage`"], "use alpha to coverage, or write this stage in WGSL"),
    ("IsHelperInvocation", ["`helperInvocationEXT`", "`IsHelperLane`"], WITHOUT),
    ("ShaderLayer", ["`gl_Layer`", "`SV_RenderTargetArrayIndex`"], "draw each layer in a pass of its own"),
    ("ShaderViewportIndex", ["`gl_ViewportIndex` or `gl_Layer`", "`SV_ViewportArrayIndex` or `SV_RenderTargetArrayIndex`"], "draw each one in a pass of its own"),
    ("WrongStage", ["`memoryBarrier…` outside a compute shader, or a derivative outside a fragment shader", "`…MemoryBarrier` outside a compute shader, or a derivative outside a pixel shader"], "move that work to a pass of such a shader"),
    ("Atomic", ["`atomic…` on such a variable", "`Interlocked…` on such a variable"], "use a 32-bit integer in a buffer or in shared memory"),
    ("Load", [WHOLE; 2], "copy its parts one by one"),
    ("Store", [WHOLE; 2], "copy its parts one by one"),
    ("ConstantComposite", [WHOLE; 2], "copy its parts one by one"),
    ("Constant", ["an infinity or a NaN as a global variable's initializer"; 2], "assign it in the entry point"),
    ("PackDouble2x32", ["`packDouble2x32`", "`asdouble`"], "read it as a `double`"),
    ("UnpackDouble2x32", ["`unpackDouble2x32`", "`asuint` of a `double`"], "store it as a `double`"),
    ("StoragePushConstant16", ["16-bit members in push constants"; 2], "make them 32 bits wide"),
    ("StorageInputOutput16", ["16-bit inputs or outputs"; 2], "make them 32 bits wide"),
    ("PhysicalStorageBuffer", ["`buffer_reference`", "pointers"], "bind the buffers"),
    ("RayQuery", ["`rayQueryEXT`", "`RayQuery`"], "write this stage in WGSL"),
    ("GroupNonUniformElect", ["`subgroupElect`", "`WaveIsFirstLane`"], "compare the invocation's index with the first active one, by a broadcast"),
    ("GroupNonUniformAllEqual", ["`subgroupAllEqual`", "`WaveActiveAllEqual`"], "compare each value with the first, by a broadcast"),
    ("GroupNonUniformBallotBitCount", ["`subgroupBallotBitCount` or its inclusive or exclusive form", "`WaveActiveCountBits` or `WavePrefixCountBits`"], "add up ones and zeros across the subgroup"),
    ("GroupNonUniformClustered", ["`subgroupClustered…`", "a clustered `Wave…` function"], "use shuffles"),
    ("GroupNonUniformQuad", ["`subgroupQuad…`", "`Quad…`"], "use shuffles"),
    ("GroupNonUniform", ["`subgroup…` with such an operation or type", "`Wave…` with such an operation or type"], "use shuffles"),
];

/// The predicate for a shader that uses `name`. Its `kind` is such as "instruction" or "capability".
pub fn unsupported(kind: &str, name: &str, is_hlsl: bool) -> String {
    let (written, remedy) = match WORDS.iter().find(|(start, ..)| name.starts_with(start)) {
        Some((_, words, remedy)) => (words[usize::from(is_hlsl)].into(), *remedy),
        None if kind == "built-in" && !is_hlsl => (format!("`gl_{name}`"), WITHOUT),
        None => (format!("the SPIR-V {kind} `{name}`"), WITHOUT),
    };
    format!("uses {written}, which wgpu cannot translate\nhelp: {remedy}")
}
