#version 450
#include "value.glsl"
layout(binding = 0) buffer Data { uint result; };
void main() { result = VALUE; }
