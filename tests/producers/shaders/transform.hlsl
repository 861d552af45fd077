struct Spark { float3 position; float heat; };

cbuffer Transform : register(b0) {
    float2x3 by_columns;
    row_major float2x3 by_rows;
};
[[vk::binding(1)]] StructuredBuffer<Spark> sparks;
[[vk::binding(2)]] RWStructuredBuffer<float2> results;
[[vk::binding(3)]] RWStructuredBuffer<float2> mirrored;

[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    results[id.x] = mul(by_columns, sparks[id.x].position);
    mirrored[id.x] = mul(by_rows, sparks[id.x].position);
}
