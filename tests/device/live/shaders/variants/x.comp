#version 450
layout(binding = 0) buffer Data {
    uint result;
#if EXTRA
    uint extra;
#endif
} data;
#if EXTRA && LEVEL == 2
#include "rare.glsl"
#else
#define VALUE 7001u
#endif
void main() { data.result = VALUE; }
