struct Params { density: f32 }
@group(0) @binding(1) var<uniform> fog: Params;
