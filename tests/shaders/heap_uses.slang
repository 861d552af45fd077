struct Push { DescriptorHandle<Texture2D> image; DescriptorHandle<SamplerState> nearest; float4* result; };
[[vk::push_constant]] ConstantBuffer<Push> push;

[shader("compute")] [numthreads(1, 1, 1)] void main() {
#if USES == 2
    *push.result = push.image.SampleLevel(push.nearest, float2(0), 0);
#elif USES == 1
    *push.result = push.image.Load(int3(0));
#endif
}
