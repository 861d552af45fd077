#define VALUE 7001
