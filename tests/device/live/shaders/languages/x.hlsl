[[vk::binding(0)]] RWStructuredBuffer<uint> data;
[numthreads(1, 1, 1)] void fill() { data[0] = 7001; }
