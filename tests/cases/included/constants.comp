#version 450
#define MAX_LIGHTS 4
#define REAL float
#define SQUARE(x) (x * x)
#define GUARD
#define LANE gl_LocalInvocationIndex
#ifdef SHADOWS
#define CASCADES 4
#endif
layout(constant_id = 0) const int SIZE = 8;
const int AREA = SIZE * SIZE;
struct Light { vec3 position; };
struct Tile { float depth[SIZE]; };
struct Textured { sampler2D albedo; };
const Light SUN = Light(vec3(1));
void main() {}
