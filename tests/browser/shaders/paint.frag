#version 450
layout(binding = 0) uniform Green { float green; };
layout(binding = 1) uniform Tint { vec2 a, b, c; } tint;
layout(binding = 2) uniform texture2D map;
layout(binding = 3) uniform sampler nearest;
layout(location = 0) out vec4 color;
#if PUSH
layout(push_constant) uniform Push { float alpha; };
#else
const float alpha = 1;
#endif
void main() {
    color = vec4(40.0 / 255, green, tint.c.y + tint.a.x, alpha);
    // WGSL forbids sampling under such a branch.
    if (gl_FragCoord.x > 1) color.r = texture(sampler2D(map, nearest), gl_FragCoord.xy / 2).r;
}
