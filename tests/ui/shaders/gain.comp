#version 450
struct Gain { uint level; };
layout(binding = 0) buffer Mixer { Gain gain; float after; vec3 axis; };
void main() { after = gain.level; }
