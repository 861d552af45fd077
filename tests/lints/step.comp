#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#ifndef TAPS
#define TAPS 4
#endif
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const bool USE_GRAVITY = true;
layout(constant_id = 2) const float drag = 0.5;
layout(constant_id = 3) const int COUNT = 2;

struct Particle { vec3 position; float life; vec3 velocity; };
struct wide_pair { double d; float f; };
layout(buffer_reference) buffer Target { vec3 points[]; };

layout(binding = 0) uniform sim_params {
    mat4 worldToClip;
    mat3 spin;
    float weights[TAPS];
    Particle first;
    uint type;
    float _unused;
} sim;
layout(binding = 1, scalar) buffer Packed { wide_pair one; float x; wide_pair two[2]; float y; double z; wide_pair all[COUNT]; };
layout(binding = 2) uniform sampler2D noiseTex;
layout(push_constant) uniform Push { float deltaTime; bool gen; Target target; };

void main() {
    x = USE_GRAVITY ? drag * sim.weights[0] : textureLod(noiseTex, target.points[0].xy, 0).x;
}
