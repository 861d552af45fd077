#pragma once
#define MAX_LIGHTS 4
#define FLAG_SHADOW (1u << 0)
#define FLAG_FLICKER (1u << 1)
struct Light { vec3 position; uint flags; };
layout(binding = 0) uniform Lights { Light lights[MAX_LIGHTS]; };
