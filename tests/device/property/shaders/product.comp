#version 450

layout(binding = 0, ORDER) uniform Factors {
    mat3x2 transform;
    vec3 position;
};

layout(binding = 1) buffer Result { vec2 product; };

void main() {
    product = transform * position;
}
