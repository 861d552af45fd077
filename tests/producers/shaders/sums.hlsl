struct Sums {
    float value;
#if EXTRA
    float extra;
#endif
};
[[vk::push_constant]] ConstantBuffer<Sums> sums;
RWStructuredBuffer<float> result : register(u0);

[numthreads(WIDTH, 1, 1)]
void main() {
    result[0] = sums.value;
#if EXTRA
    result[0] += sums.extra;
#endif
}
