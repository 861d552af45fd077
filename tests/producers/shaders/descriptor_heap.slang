// The .spv is from slangc 2026.14: -target spirv -O0 -capability spvDescriptorHeapEXT
struct Weather { float drag; float3 wind; };
struct Spark { float3 at; float life; };
uniform DescriptorHandle<ConstantBuffer<Weather>> weather;
uniform DescriptorHandle<RWStructuredBuffer<Spark>> sparks;
uniform DescriptorHandle<RWStructuredBuffer<float>> totals;
[shader("compute")] [numthreads(1, 1, 1)] void main() { sparks[0].at = weather.wind; totals[0] = 1; }
