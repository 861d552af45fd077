#pragma once
struct Light { vec3 position; float weights[2]; };
struct Decal { vec2 at; };
struct Tiny { uint8_t id; vec3 at; };
layout(buffer_reference, scalar) buffer Tinies { Tiny items[]; };
struct Batch { Tinies tinies; };
layout(set = 1, binding = 2) uniform Scene { Light sun; } scene;
layout(set = 1, binding = 3) uniform sampler2D textures[];
layout(push_constant) uniform Push { layout(offset = 8) float time; };
