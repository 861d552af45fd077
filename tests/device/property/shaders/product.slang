struct Factors {
    ORDER float2x3 transform;
    float3 position;
};

[[vk::binding(0)]] ConstantBuffer<Factors> factors;
[[vk::binding(1)]] RWStructuredBuffer<float2> product;

[shader("compute")]
[numthreads(1, 1, 1)]
void main() {
    product[0] = mul(factors.transform, factors.position);
}
