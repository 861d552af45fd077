#version 450
#ifndef SKY
#define SKY samplerCube
#endif
#ifndef SHADOWS
#define SHADOWS 2
#endif
#ifndef NOISE
#define NOISE texture2D
#endif
#ifndef FORMAT
#define FORMAT rgba8
#endif
#ifndef MORE
#define MORE 0
#endif
#ifndef OUTPUTS
#define OUTPUTS layout(location = 0) out vec4 color; layout(location = 1) out vec4 glow
#endif
#ifndef INPUTS
#define INPUTS layout(location = 0) in vec3 world; layout(location = 1) in vec3 normal
#endif
#extension GL_EXT_samplerless_texture_functions : require
#include "lit.glsl"
layout(binding = 1) uniform SKY sky;
layout(binding = 2) uniform sampler2D shadows[SHADOWS];
layout(binding = 3) uniform NOISE noise;
layout(binding = 4, FORMAT) uniform readonly image2D history;
layout(binding = 5) uniform sampler2D decals;
layout(set = 1, binding = 0) uniform Fog { float density; } fog;
layout(push_constant) uniform Push { layout(offset = 16) float fade; };
INPUTS;
OUTPUTS;
void main() {
    int all = textureSize(sky, 0).x + textureSize(shadows[0], 0).x + textureSize(noise, 0).x + imageSize(history).x;
    float used = camera.exposure + all + MORE;
}
