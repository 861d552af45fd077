#define FLAG_LIT 1u
uint value() { return 7001u; }
