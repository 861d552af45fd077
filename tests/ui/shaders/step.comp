#version 450
struct Particle { vec3 position; float life; vec3 velocity; };
#include "light.glsl"
layout(push_constant) uniform Push { float dt; vec3 wind; };
layout(binding = 0) uniform Sim { mat3 spin; float weights[2]; bool enabled; };
layout(binding = 1) buffer Particles { uint count; Particle items[]; };
layout(binding = 2) uniform Scene { vec4 sky; Light lights[2]; };
layout(binding = 3) uniform Camera { layout(row_major) mat4 viewProj; };
layout(binding = 4) buffer Path { vec3 points[2]; };
layout(binding = 5) buffer Twins { float minSize; float min_size; };
void main() { items[0].life = dt; }
