// Each kernel's parameters have Rust names that stay the same when the kernels are reordered.
struct BlurParams { float radius; };
#define KERNEL [shader("compute")] [numthreads(1, 1, 1)] void
#define SCALE KERNEL scale(uniform RWStructuredBuffer<float> cells, uniform float amount, uniform uint count) { cells[count] *= amount; }
#define OFFSET KERNEL offset(uniform RWStructuredBuffer<float2> cells, uniform uint count, uniform float amount) { cells[count] += amount; }
#ifdef SWAP
OFFSET SCALE
#else
SCALE OFFSET
#endif
RWStructuredBuffer<float> results;
KERNEL scaleAgain(uniform float amount, uniform uint count) { results[count] *= amount; }
KERNEL unread(uniform float3 wind) {}
KERNEL blur(uniform BlurParams blur) { results[0] = blur.radius; }
