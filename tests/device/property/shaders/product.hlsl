[[vk::binding(0)]] cbuffer Factors {
    ORDER float2x3 transform;
    float3 position;
};

[[vk::binding(1)]] RWStructuredBuffer<float2> product;

[numthreads(1, 1, 1)]
void main() {
    product[0] = mul(transform, position);
}
