import engine::camera;
import package::{fog::fog, sky::sky};

@fragment fn main() -> @location(0) vec4f {
    var color = camera::camera.view[constants::ROW] * camera::exposure;
    @if(FOG) color *= fog.density;
    // color += sky.tint;
    return color;
}
