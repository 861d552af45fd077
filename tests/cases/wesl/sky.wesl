struct Params { tint: vec4f }
@group(0) @binding(2) var<uniform> sky: Params;
