#ifndef NOISE_GLSL
#define NOISE_GLSL

float scramble(vec2 point) {
    return fract(sin(dot(point, vec2(41.37, 289.13))) * 7919.77);
}

float noise(vec2 point) {
    vec2 cell = floor(point);
    vec2 blend = smoothstep(0.0, 1.0, fract(point));
    float low = mix(scramble(cell), scramble(cell + vec2(1, 0)), blend.x);
    float high = mix(scramble(cell + vec2(0, 1)), scramble(cell + vec2(1, 1)), blend.x);
    return mix(low, high, blend.y);
}

#endif
