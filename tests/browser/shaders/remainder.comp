#version 450
layout(binding = 0) buffer Values { int values[]; };
void main() { values[gl_GlobalInvocationID.x] %= 10; }
