#version 450

#include "camera.glsl"

// For each vertex.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;

// For each instance.
layout(location = 3) in vec3 center;
layout(location = 4) in vec3 size;
layout(location = 5) in vec4 rotation;
layout(location = 6) in vec4 tint;

layout(location = 0) out vec3 world_position;
layout(location = 1) out vec3 world_normal;
layout(location = 2) out vec2 texture_uv;
layout(location = 3) out vec3 albedo;

vec3 rotate(vec3 v) {
    return v + 2 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
    world_position = center + rotate(position * size);
    world_normal = rotate(normal);
    texture_uv = uv;
    albedo = tint.rgb;
    gl_Position = camera.view_projection * vec4(world_position, 1);
}
