// grade.spv is `slangc grade.slang -O0 -target spirv -o grade.spv`.
struct Camera { float4x4 view; float exposure; float gamma; };
[[vk::binding(0)]] ConstantBuffer<Camera> camera;
[[vk::binding(0, 1)]] RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = camera.exposure; }
