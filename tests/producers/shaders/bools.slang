// Slang stores a `bool` as a signed integer.
struct Switches { bool paused; bool3 axes; bool2 pairs[2]; bool4 mask; };
ConstantBuffer<Switches> switches;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)] void run() { if (switches.paused && switches.axes.y) results[0] = 1; }
