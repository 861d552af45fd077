#ifndef LIGHTS_GLSL
#define LIGHTS_GLSL

#include "camera.glsl"

struct Light {
    vec3 position;
    float radius;
    vec3 color;
    float intensity;
};

layout(set = 0, binding = 1) readonly buffer Lights {
    vec3 ambient;
    uint count;
    Light items[];
} lights;

vec3 shade(vec3 position, vec3 normal, float roughness) {
    vec3 total = lights.ambient;
    vec3 to_eye = normalize(camera.eye - position);
    for (uint i = 0; i < lights.count; i++) {
        vec3 to_light = lights.items[i].position - position;
        float reach = max(1.0 - length(to_light) / lights.items[i].radius, 0.0);
        vec3 halfway = normalize(normalize(to_light) + to_eye);
        float gloss = pow(max(dot(normal, halfway), 0.0), 2.0 / roughness);
        float diffuse = max(dot(normal, normalize(to_light)), 0.0);
        total += lights.items[i].color * lights.items[i].intensity * reach * (diffuse + gloss);
    }
    return total;
}

#endif
