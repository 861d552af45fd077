#version 450
struct Light { vec3 color; };
layout(binding = 0) buffer Scene { Light sun; float time; };
void main() { time = sun.color.r; }
