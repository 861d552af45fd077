#version 450
#include "mesh.glsl"
#ifdef NORMAL
layout(location = 1) out vec3 normal;
#endif
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
layout(location = 0) out vec2 uv;
void main() { uv = camera.jitter; gl_Position = view * vec4(position, color.a); }
