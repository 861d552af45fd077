#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint BINS = 256;
layout(constant_id = 2) const float GAMMA = 2.2;

layout(binding = 0) buffer Histogram { uint total; uint counts[BINS + 1]; };

void main() {
    atomicAdd(counts[uint(pow(float(gl_GlobalInvocationID.x), GAMMA)) % BINS], 1);
}
