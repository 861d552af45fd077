import engine::camera::camera;

@vertex fn main() -> @builtin(position) vec4f { return camera.view[0]; }
