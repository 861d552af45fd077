#version 460
layout(binding = 0) uniform sampler2D maps[3];
void main() { vec4 texel = textureLod(maps[1], vec2(0), 0); }
