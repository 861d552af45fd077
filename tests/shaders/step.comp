#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const bool USE_GRAVITY = true;

struct Particle { vec3 position; float life; vec3 velocity; };
layout(binding = 0) uniform Sim { mat3 spin; vec3 gravity; float damping; bool paused; } sim;
layout(binding = 1) buffer Particles { uint count; Particle items[]; } particles;

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i >= particles.count || sim.paused) return;
    vec3 velocity = sim.spin * particles.items[i].velocity * sim.damping;
    particles.items[i].velocity = USE_GRAVITY ? velocity + sim.gravity : velocity;
}
