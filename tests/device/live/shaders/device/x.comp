#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_null_initializer : require
layout(binding = 0) uniform sampler2D textures[];
layout(binding = 1) buffer Result { uint id; vec4 color; } result;
void main() {
    result.color = textureLod(textures[result.id], vec2(0), 0);
    // code
}
