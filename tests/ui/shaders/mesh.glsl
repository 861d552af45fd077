struct Camera { vec3 eye; float near; vec2 jitter; };
layout(binding = 0) uniform Frame { Camera camera; float time; };
layout(push_constant) uniform Push { mat4 view; };
