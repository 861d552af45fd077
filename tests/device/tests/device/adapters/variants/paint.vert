#version 450
#if SHADED
layout(location = 0) out float shade;
#endif
void main() {
#if SHADED
    shade = 0.25;
#endif
    gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0.5, 1);
}
