// Agrees with mesh.vert, unless one of these macros is given.
#version 450
#ifndef UV
#define UV layout(location = 0) in vec2 uv
#endif
#ifndef FRAME
#define FRAME uniform Frame { layout(offset = 32) float time; }
#endif
#ifndef PUSH
#define PUSH mat4 view
#endif
UV;
layout(binding = 0) FRAME;
layout(push_constant) uniform Push { PUSH; };
layout(location = 0) out vec4 color;
void main() { color = vec4(uv.x, time, view[0].x, 1); }
