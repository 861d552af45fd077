#version 450
layout(location = 0) in vec4 position;
#if SHADOWS && QUALITY == 2 && NEW_INPUT
layout(location = 1) in vec4 tangent;
#endif
#if SHADOWS && WRITES_VARYING
layout(location = 1) out vec4 shadowPosition;
#endif
void main() {
    gl_Position = position;
#if SHADOWS && QUALITY == 2 && NEW_INPUT
    gl_Position += tangent;
#endif
}
