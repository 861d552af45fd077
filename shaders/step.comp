#version 450

#include "particle.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const bool USE_GRAVITY = false;
layout(constant_id = 2) const uint SUBSTEPS = 1;

layout(set = 0, binding = 0) uniform Sim {
    mat4 world; // From a position to the force there.
    mat3 spin;  // Turns a velocity by one substep.
    vec3 gravity;
    float damping;
    float weights[4];
    bool enabled;
} sim;

layout(set = 0, binding = 1) buffer Particles {
    uint count;
    Particle items[];
} particles;

layout(push_constant) uniform Push {
    float dt;
    vec3 wind;
} push;

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= particles.count || !sim.enabled) {
        return;
    }

    Particle p = particles.items[index];
    vec3 weight = USE_GRAVITY ? sim.gravity * sim.weights[index % 4] : vec3(0);
    for (uint i = 0; i < SUBSTEPS && p.life > 0; i++) {
        vec3 force = (sim.world * vec4(p.position, 1)).xyz + weight + push.wind;
        p.velocity = sim.spin * p.velocity * sim.damping + force * push.dt;
        p.position += p.velocity * push.dt;
        p.life -= push.dt;
    }
    particles.items[index] = p;
}
