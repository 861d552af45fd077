#define VALUE 7100u
