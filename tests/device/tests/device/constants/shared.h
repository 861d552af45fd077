#define PI 3.14159265
#define TAU (2.0 * PI)
#define BIT(n) (1u << n)
#define MASK (BIT(31) | BIT(SCALE))
#if SCALE > 2
#define COUNT (SCALE * 4)
#else
#define COUNT (-1)
#endif
#define IS_LARGE (COUNT > 8)
