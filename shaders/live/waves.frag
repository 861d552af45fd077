#version 450
// Edit and save this while the `live` example runs.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Clock { float seconds; float aspect; };

const vec3 TINT = vec3(0.1, 0.5, 1.0);

void main() {
    vec2 at = (uv - 0.5) * vec2(aspect, 1.0);
    float ripple = sin(28.0 * length(at) - 3.0 * seconds + 2.0 * sin(6.0 * at.x + seconds));
    color = vec4(TINT * (0.55 + 0.45 * ripple) * exp(-1.5 * dot(at, at)), 1.0);
}
