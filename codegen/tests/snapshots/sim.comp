#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const bool USE_GRAVITY = true;

struct Particle { vec3 position; float life; vec3 velocity; };

layout(binding = 0) uniform Sim { mat3 spin; vec3 gravity; float damping; float weights[4]; } sim;
layout(binding = 1) buffer Particles { uint count; Particle items[]; } particles;

void main() {
    if (USE_GRAVITY) particles.items[gl_GlobalInvocationID.x].velocity += sim.spin * sim.gravity;
}
