#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint TAPS = 4;
layout(constant_id = 2) const int LANES = 4;
layout(binding = 0) buffer Kernel { float weights[TAPS]; float total; };
shared float sums[64 / LANES];
void main() { sums[0] = weights[0]; total = sums[0]; }
