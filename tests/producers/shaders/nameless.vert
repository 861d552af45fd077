#version 450
// The .spv is from: glslc nameless.vert -o - | spirv-opt --strip-debug - -o nameless.vert.spv
// Its structs stand for what rust-gpu, naga and Slang make of vectors and matrices.
struct Columns { vec4 x, y, z, w; };
struct Columns3 { vec3 x, y, z; };
struct Quat { float x, y, z, w; };
struct Quats { Quat x, y, z, w; };
struct Wrapper { vec4 data[2]; };
layout(binding = 0) uniform Camera { mat4 view; vec3 eye; float zoom; };
layout(binding = 1) buffer Lost {
    Columns projection; Columns3 normal; Quat spin; Quats bones[2]; Wrapper wrapped;
    vec2 turn_col0, turn_col1; float gain; float _pad;
};
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 model_x;
layout(location = 2) in vec4 model_y;
layout(location = 3) in vec4 model_z;
layout(location = 4) in vec4 model_w;
layout(location = 7) in uint id;
void main() { gl_Position = view * vec4(position - eye, zoom) + model_x + model_y + model_z + model_w + gain + id; }
