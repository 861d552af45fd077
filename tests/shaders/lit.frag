#version 450
#include "common.glsl"
layout(location = 0) out vec4 color;

void main() {
    color = vec4(0);
    for (int i = 0; i < MAX_LIGHTS; i++)
        if ((lights[i].flags & FLAG_SHADOW) == 0u) color.rgb += lights[i].position;
}
