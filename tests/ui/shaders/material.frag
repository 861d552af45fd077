#version 450
// Each edit is a define. It changes only the variants that have SHADOWS and the highest QUALITY.
#if SHADOWS && QUALITY == 2
#define RARE 1
#endif
struct Light {
    vec4 color;
#if (RARE && OTHER_STRIDE) || STRIDE_OUTSIDE
    vec4 shadow;
#endif
};
layout(binding = 0) uniform Surface {
    vec4 tint;
#if (RARE && MOVED) || MOVED_OUTSIDE
    float bias;
#endif
#if RARE && OTHER_TYPE
    int gloss;
#else
    float gloss;
#endif
#if RARE && MOVED_TO_END
    float bias;
#endif
#if OWN_MEMBER
    int wholeGloss;
#endif
} surface;
layout(binding = 1) readonly buffer Lights { Light lights[]; };
#if RARE && OTHER_KIND
layout(binding = 2) uniform texture2D albedo;
#elif RARE && OWN_BINDING
layout(binding = 3) uniform texture2D plainAlbedo;
#else
layout(binding = 2) uniform sampler2D albedo;
#endif
#if RARE && NEW_BINDING
layout(binding = 3) uniform sampler2D shadowMap;
#endif
layout(push_constant) uniform Push {
    float fade;
#if RARE && NEW_PUSH
    float lodBias;
#endif
};
#if RARE && NEW_VARYING
layout(location = 1) in vec4 shadowPosition;
#endif
layout(location = 0) out vec4 color;
#if RARE && NEW_OUTPUT
layout(location = 1) out uint id;
#endif
void main() {
    color = surface.tint * surface.gloss * lights[0].color * fade;
#if !(RARE && (OTHER_KIND || OWN_BINDING))
    color *= texture(albedo, vec2(0));
#endif
#if RARE && SYNTAX
    color = color +;
#endif
#if RARE && NEW_BINDING
    color *= texture(shadowMap, vec2(0));
#endif
#if RARE && NEW_VARYING
    color *= shadowPosition;
#endif
}
