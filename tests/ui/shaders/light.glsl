struct Light { vec3 color; float range; };
