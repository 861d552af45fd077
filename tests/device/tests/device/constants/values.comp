#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "shared.h"

const int8_t TINY = int8_t(-128);
const uint8_t BYTE = uint8_t(200);
const int16_t SHORT = -300s;
const uint16_t WORD = 65535us;
const int64_t LONG = -(1l << 40);
const uint64_t HUGE = 0xFFFFFFFFFFFFFFFEul;
const float16_t HALF = 0.1hf;
const double THIRD = 1.0lf / 3.0lf;
const float NEGATIVE_ZERO = -0.0;
const vec3 SUN = normalize(vec3(1, 2, 3)) * TAU;
const bvec2 SWITCHES = bvec2(IS_LARGE, false);
const mat2x3 SHEAR = mat2x3(1, 2, 3, 4, 5, TAU);
const ivec2 TAPS[2][2] = { { ivec2(-1, 0), ivec2(COUNT, 2) }, { ivec2(3), ivec2(4, 5) } };

layout(binding = 0) buffer Values {
    int8_t tiny; uint8_t u8; int16_t i16; uint16_t word; int64_t i64; uint64_t huge; float16_t f16;
    double third; float negative_zero; float tau; int count; uint mask; bool is_large;
    vec3 sun; bvec2 switches; layout(row_major) mat2x3 shear; ivec2 taps[2][2];
};

void main() {
    tiny = TINY; u8 = BYTE; i16 = SHORT; word = WORD; i64 = LONG; huge = HUGE; f16 = HALF;
    third = THIRD; negative_zero = NEGATIVE_ZERO; tau = TAU; count = COUNT; mask = MASK; is_large = IS_LARGE;
    sun = SUN; switches = SWITCHES; shear = SHEAR; taps = TAPS;
}
