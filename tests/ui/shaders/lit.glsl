#ifndef CAMERA
#define CAMERA float exposure; float gamma
#endif
#ifndef CAMERA_BINDING
#define CAMERA_BINDING 0
#endif
layout(binding = CAMERA_BINDING) uniform Camera { mat4 view; CAMERA; } camera;
