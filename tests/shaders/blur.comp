#version 450
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0, rgba8) readonly uniform image2D source;
layout(binding = 1, rgba8) writeonly uniform image2D target;
layout(binding = 2) uniform Kernel { float weights[2 * RADIUS + 1]; };
layout(push_constant) uniform Push { ivec2 direction; };

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec4 sum = vec4(0);
    for (int i = -RADIUS; i <= RADIUS; i++) {
        sum += weights[i + RADIUS] * imageLoad(source, at + i * direction);
    }
    imageStore(target, at, sum);
}
