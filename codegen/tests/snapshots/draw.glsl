#version 450
layout(binding = 0) uniform Camera { mat4 viewProj; };
#ifdef VERTEX
layout(push_constant) uniform Push { vec2 shift; };
layout(location = 0) in vec3 position;
void main() { gl_Position = viewProj * vec4(position.xy + shift, position.z, 1); }
#else
layout(push_constant) uniform Push { layout(offset = 16) vec4 tint; };
layout(binding = 1) uniform sampler2D albedo;
layout(location = 0) out vec4 color;
void main() { color = tint * texture(albedo, viewProj[0].xy); }
#endif
