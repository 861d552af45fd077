struct Spark { float3 position; float heat; };
struct Link { double weight; Link *next; float *samples; uint id; };
struct Camera {
    column_major float2x3 byColumns;
    row_major float2x3 byRows;
    float stops[3];
    Link *links;
};

ConstantBuffer<Camera> camera;
RWStructuredBuffer<Spark> spark;
RWStructuredBuffer<float2> results;

[shader("compute")] [numthreads(8, 1, 1)]
void project(uint3 id : SV_DispatchThreadID) {
    float3 position = spark[id.x].position;
    results[id.x] = mul(camera.byColumns, position) + mul(camera.byRows, position) * camera.stops[id.y];
}

[shader("compute")] [numthreads(4, 4, 1)]
void coolDown(uint3 id : SV_DispatchThreadID, uniform float rate) {
    spark[id.x].heat *= rate * camera.links[id.x].next.samples[0];
}
