import super::scene::frame;

@group(1) @binding(0) var depths: texture_depth_2d;
@group(1) @binding(1) var compare: sampler_comparison;

// How much of the sun reaches a point, from 0 to 1.
@if(SHADOWS)
fn reach(position: vec3f) -> f32 {
    let seen = (frame.sun * vec4(position, 1.0)).xyz;
    let texel = 1.0 / vec2f(textureDimensions(depths));
    var sum = 0.0;
    for (var y = -constants::EDGE; y <= constants::EDGE; y++) {
        for (var x = -constants::EDGE; x <= constants::EDGE; x++) {
            let uv = seen.xy * vec2(0.5, -0.5) + 0.5 + vec2f(vec2(x, y)) * texel;
            sum += textureSampleCompareLevel(depths, compare, uv, seen.z - 0.004);
        }
    }
    return sum / pow(2.0 * constants::EDGE + 1.0, 2.0);
}
@else
fn reach(position: vec3f) -> f32 {
    return 1.0;
}

fn light(position: vec3f, normal: vec3f) -> vec3f {
    let sky = vec3(0.10, 0.13, 0.20);
    return sky + vec3(1.0, 0.9, 0.7) * max(dot(normal, frame.to_sun), 0.0) * reach(position);
}
