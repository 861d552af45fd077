enum Tonemap : uint8_t { None, Reinhard = 4, AcesFitted };
enum class Side { Left = -1, Right = Left + 3 };
namespace limits { static const uint64_t HUGE = 1ull << 40; }
static const half2 HALF = half2(0.1h, 2) * 3.0h;
static const double THIRD = 1.0l / 3.0l;

struct Values { uint8_t tonemap; int side; uint64_t huge; half2 f16; double third; };
[[vk::binding(0)]] RWStructuredBuffer<Values> values;

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
    values[0].tonemap = uint8_t(Tonemap.AcesFitted); values[0].side = int(Side.Right);
    values[0].huge = limits::HUGE; values[0].f16 = HALF; values[0].third = THIRD;
}
