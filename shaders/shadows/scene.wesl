// What all passes share.

struct Frame {
    camera: mat4x4f,
    sun: mat4x4f,
    to_sun: vec3f,
}

struct Block {
    center: vec3f,
    half_size: vec3f,
    color: vec3f,
}

// The plots along each side of the town.
const SIDE = 12u;

@group(0) @binding(0) var<uniform> frame: Frame;
