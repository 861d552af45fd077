#version 450
struct Camera { vec3 eye; float near; vec2 jitter; };
layout(binding = 0) uniform Frame { Camera camera; float time; };
layout(push_constant) uniform Push { mat4 view; };
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 color;
layout(location = 0) out vec2 uv;
void main() { uv = camera.jitter; gl_Position = view * vec4(position, color.a); }
