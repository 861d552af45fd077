#version 450
// output
void main() { gl_Position = vec4(0); }
