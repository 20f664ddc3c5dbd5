// Each way of passing an argument, and each address space.
typedef struct {
    char small;
    int whole;
    float4 vector;
} Mixed;

constant int primes[4] = {2, 3, 5, 7};

inline int twice(int x) {
    return 2 * x;
}

kernel __attribute__((reqd_work_group_size(8, 1, 1)))
void arguments(global int* out, char small, Mixed mixed, int3 triple, constant int* table, local int4* shared) {
    const int i = get_local_id(0);
    shared[i] = (int4)(table[i], primes[i % 4], small + mixed.small, mixed.whole * triple.z);
    barrier(CLK_LOCAL_MEM_FENCE);
    const int4 other = shared[7 - i];
    out[i] = twice(other.x) + 10 * other.y + 100 * other.z + 1000 * other.w + (int)mixed.vector.w;
    atomic_add(&out[8], i);
}
