layout(push_constant) uniform Push { float taps[4]; };
