// Both structs have one name in the module, and only addresses lead to them.
struct Cell<T> { T value; };
#ifdef SWAP
struct Roots { Cell<int2>* counts; Cell<float>* weights; };
#else
struct Roots { Cell<float>* weights; Cell<int2>* counts; };
#endif
ConstantBuffer<Roots> roots;
[shader("compute")] [numthreads(1, 1, 1)] void run() { roots.weights.value = roots.counts.value.x; }
