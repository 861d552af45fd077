#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint STEP = 1;
layout(binding = 0) buffer Data { uint result; };
void main() { result = 7001 + STEP + OFFSET; }
