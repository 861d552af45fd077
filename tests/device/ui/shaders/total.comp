#version 450
layout(binding = 0) uniform Sim { float speed; } sim;
layout(binding = 1) buffer Total { float sum; } total;
void main() { total.sum = sim.speed; }
