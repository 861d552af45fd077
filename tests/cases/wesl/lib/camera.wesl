struct Camera { view: mat4x4f, @if(JITTER) jitter: vec2f }
const MAX_LIGHTS = 4u;
override exposure = 1.0;
@group(0) @binding(0) var<uniform> camera: Camera;
