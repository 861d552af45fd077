#version 450

#include "camera.glsl"

// Apart, because wgpu has no combined samplers.
layout(set = 1, binding = 0) uniform texture2D pattern;
layout(set = 1, binding = 1) uniform sampler nearest;

layout(push_constant) uniform Sun {
    vec3 direction; // Towards the light.
    float ambient;
    vec3 color;
} sun;

layout(location = 0) in vec3 world_position;
layout(location = 1) in vec3 world_normal;
layout(location = 2) in vec2 texture_uv;
layout(location = 3) in vec3 albedo;

layout(location = 0) out vec4 color;

void main() {
    vec3 normal = normalize(world_normal);
    vec3 halfway = normalize(sun.direction + normalize(camera.eye - world_position));
    float diffuse = max(dot(normal, sun.direction), 0);
    float specular = pow(max(dot(normal, halfway), 0), 32);

    vec3 surface = albedo * texture(sampler2D(pattern, nearest), texture_uv).rgb;
    color = vec4(surface * sun.ambient + sun.color * diffuse * (surface + 0.25 * specular), 1);
}
