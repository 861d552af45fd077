#version 450
#include "flags.glsl"
layout(binding = 0) buffer Data { uint flags; };
void main() { flags = (flags & FLAG_LIT) * value(); }
