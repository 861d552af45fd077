#version 450
#include "noise.glsl"
layout(binding = 0) buffer Data { float value; };
void main() { value = noise(); }
