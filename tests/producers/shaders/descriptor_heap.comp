#version 460
// The .spv is from glslang 16.6: glslang -V --target-env vulkan1.3
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
struct Spark { vec3 at; float life; };
layout(buffer_reference) buffer Gust { float force; };
layout(descriptor_heap) uniform Weather { float drag; vec3 wind; Gust gust; } weathers[];
layout(descriptor_heap, std430) uniform Curve { float points[2]; } curves[];
layout(descriptor_heap) buffer Sparks { Spark items[]; } sparks[];
layout(push_constant) uniform Slots { uint weather; uint spark; };
void main() {
    sparks[spark].items[0].at += weathers[weather].wind * weathers[weather].gust.force * curves[0].points[1];
}
