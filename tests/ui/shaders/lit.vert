#version 450
#include "lit.glsl"
layout(push_constant) uniform Place { vec4 shift; };
layout(location = 0) in vec3 position;
#ifdef TANGENT
layout(location = 1) in vec4 tangent;
#endif
layout(location = 0) out vec3 world;
layout(location = 1) out vec3 normal;
void main() { gl_Position = camera.view * vec4(position, 1) + shift; }
