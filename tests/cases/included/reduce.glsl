#extension GL_KHR_shader_subgroup_arithmetic : require
#define LANES 64
shared float partial[LANES];
float total() { barrier(); return subgroupAdd(partial[gl_LocalInvocationIndex]); }
