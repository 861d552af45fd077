#ifndef CAMERA_GLSL
#define CAMERA_GLSL

layout(set = 0, binding = 0) uniform Camera {
    mat4 view_projection;
    mat4 inverse_view;
    vec3 eye;
    float time;
    vec2 viewport;
} camera;

#endif
