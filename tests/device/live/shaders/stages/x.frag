#version 450
layout(binding = 0) uniform Tint { vec4 tint; };
layout(binding = 1) uniform Fog { vec4 fog; };
layout(binding = 2) uniform Spare { vec4 spare; };
layout(location = 0) out vec4 color;
// input
void main() {
    color = vec4(7001);
    color += tint;
    // color += fog;
    // color += spare;
}
