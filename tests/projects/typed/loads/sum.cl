#ifndef FIRST
#define FIRST int
#endif
#ifndef REAL
#define REAL float
#endif
#ifndef TIMES
#define TIMES 2
#endif
#ifndef BIAS
#define BIAS 0
#endif
typedef struct { FIRST first; int second; } Pair;
typedef enum { TWICE = TIMES } Times;
kernel void add(global int* out, Pair pair, REAL factor, Times times) {
    *out = (pair.first + pair.second) * 10 * factor * times + BIAS;
}
#ifndef LEAN
struct Extra { int n; };
kernel void extra(struct Extra extra) {}
#endif
