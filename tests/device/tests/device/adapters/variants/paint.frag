#version 450
#if SHADED
layout(location = 0) in float shade;
#endif
#if TINTED
layout(binding = 1) uniform Tint { float green; };
#endif
layout(push_constant) uniform Push {
    float blue;
#if LEVEL == 2
    float boost;
#endif
};
layout(location = 0) out vec4 color;
void main() {
    color = vec4(0, 0, blue * LEVEL, 1);
#if SHADED
    color.r = shade;
#endif
#if TINTED
    color.g = green;
#endif
#if LEVEL == 2
    color.b += boost;
#endif
}
