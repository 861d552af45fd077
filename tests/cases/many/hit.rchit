// Must hold: 256 of these link in a const.
#version 460
#extension GL_EXT_ray_tracing : require
#include "common.glsl"
layout(location=0) rayPayloadInEXT vec4 p;
void main(){p=all_()*MATERIAL*2;}
