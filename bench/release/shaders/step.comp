#version 450

layout(local_size_x = 64) in;

layout(binding = 0) uniform Sim {
    mat4 world;
    mat3 spin;
    vec3 gravity;
    float damping;
    float weights[4];
    bool enabled;
} sim;

layout(binding = 1) buffer Points { vec4 points[]; };

void main() {
    uint id = gl_GlobalInvocationID.x;
    if (sim.enabled) {
        vec3 pull = sim.spin * sim.gravity * sim.weights[id % 4];
        points[id] = sim.world * points[id] * sim.damping + vec4(pull, 0);
    }
}
