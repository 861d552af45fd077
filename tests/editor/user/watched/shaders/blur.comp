#version 450
layout(push_constant) uniform Blur { float radius; };
void main() {}
