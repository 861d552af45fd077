#define MAX_LIGHTS 4
const uint FLAG_SHADOW = 1u;
const uint FLAG_SPOT = 2u;
const vec3 SKY = vec3(0.25, 0.5, 1);
struct Light { vec3 position; uint flags; };
struct Probe { vec3 at; float weights[2]; };
layout(set = 1, binding = 2) uniform Scene { Light lights[MAX_LIGHTS]; } scene;
