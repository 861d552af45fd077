#ifndef COLOR_GLSL
#define COLOR_GLSL

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

// Compresses any brightness into 0..1, and keeps the hue.
vec3 tone_map(vec3 color) {
    return color / (1.0 + luminance(color));
}

vec3 to_display(vec3 color) {
    return pow(color, vec3(1.0 / 2.2));
}

#endif
