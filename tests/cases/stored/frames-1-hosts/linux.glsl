#define TINT 1.0
