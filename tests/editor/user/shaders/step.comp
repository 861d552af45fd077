#version 450
struct Particle { vec3 position; float mass; };
layout(binding = 0) buffer Particles { Particle items[]; } particles;
layout(binding = 1, rgba8) uniform image2D canvas;
layout(push_constant) uniform Sim { vec3 gravity; float damping; } sim;
void main() { particles.items[0].mass *= sim.damping; imageStore(canvas, ivec2(0), vec4(sim.gravity, 1)); }
