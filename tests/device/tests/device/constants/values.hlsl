#include "shared.h"

static const float3 ZERO = 0;
static const float3 SUN = float3(0.1, 0.2, 0.3) * TAU + float3(1, 2, 3).zyx / 4;
static const int2 STEP = -int2(COUNT, 2) * 3;
static const float2x3 SHEAR = float2x3(1, 2, 3, 4, 5, TAU) * 2;
static const float WEIGHTS[3] = { 0.25, PI, -1 };

struct Values {
    float tau; int count; uint mask; bool is_large;
    float3 zero; float corner; float3 sun; int2 step; float2x3 shear; float weights[3];
};
[[vk::binding(0)]] RWStructuredBuffer<Values> values;

[numthreads(1, 1, 1)]
void main() {
    values[0].tau = TAU; values[0].count = COUNT; values[0].mask = MASK; values[0].is_large = IS_LARGE;
    values[0].zero = ZERO; values[0].corner = SHEAR[0][2]; values[0].sun = SUN; values[0].step = STEP;
    values[0].shear = SHEAR;
    for (int i = 0; i < 3; i++) values[0].weights[i] = WEIGHTS[i];
}
