// Patterns of general computing that picture processing lacks. Both buffers are n x n, the grid is n/4 x n/4, and a
// group is 16 x 16.
#define ARGUMENTS global float *restrict out, const global float *restrict in, int n
#define ITEM (get_global_id(1) * get_global_size(0) + get_global_id(0))
#define PLACE (get_local_id(1) * 16 + get_local_id(0))

kernel __attribute__((reqd_work_group_size(16, 16, 1))) void matrix_product(ARGUMENTS) {
    local float left[16][64], top[16][64];
    const int x = get_local_id(0), y = get_local_id(1);
    const int row = get_group_id(1) * 64, column = get_group_id(0) * 64;
    float sums[4][4] = {{0}};
    for (int start = 0; start < n; start += 16) {
        for (int i = 0; i < 64; i += 16) {
            left[x][y + i] = in[(row + y + i) * n + start + x];
            top[y][x + i] = in[(start + y) * n + column + x + i];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < 16; ++k)
            for (int i = 0; i < 4; ++i)
                for (int j = 0; j < 4; ++j)
                    sums[i][j] += left[k][y * 4 + i] * top[k][x * 4 + j];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int i = 0; i < 4; ++i)
        for (int j = 0; j < 4; ++j)
            out[(row + y * 4 + i) * n + column + x * 4 + j] = sums[i][j];
}

kernel void gravity(ARGUMENTS) {
    local float4 bodies[256];
    const float4 own = vload4(ITEM, in);
    float3 pull = 0;
    for (int start = 0; start < n; start += 256) {
        bodies[PLACE] = vload4(start + PLACE, in);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int i = 0; i < get_local_size(0) * get_local_size(1); ++i) {
            const float3 apart = bodies[i].xyz - own.xyz;
            const float nearness = rsqrt(dot(apart, apart) + 0.01f);
            pull += apart * (bodies[i].w * nearness * nearness * nearness);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    vstore3(pull, ITEM, out);
}

kernel void escape_time(ARGUMENTS) {
    const float2 c = (float2)(get_global_id(0), get_global_id(1)) * (8.0f / n) - (float2)(1.25f, 1);
    float2 z = 0;
    int steps = 0;
    for (; steps < n && fma(z.x, z.x, z.y * z.y) < 4; ++steps)
        z = (float2)(fma(z.x, z.x, fma(-z.y, z.y, c.x)), fma(2 * z.x, z.y, c.y));
    out[ITEM] = steps;
}

kernel void hash_32(ARGUMENTS) {
    uint words[16];
    uint a = 1, b = 2, c = 3, d = 4;
    for (int i = 0; i < 16; ++i)
        words[i] = as_uint(in[ITEM * 16 + i]);
    for (int block = 0; block < n / 128; ++block) {
#pragma unroll
        for (int i = 0; i < 64; ++i) {
            words[i % 16] += (rotate(words[(i + 1) % 16], 25u) ^ words[(i + 14) % 16] >> 3) + words[(i + 9) % 16];
            const uint next = d + bitselect(b, c, a) + (rotate(a, 26u) ^ rotate(a, 7u)) + words[i % 16] + i;
            d = c, c = b, b = a, a = next;
        }
    }
    out[ITEM] = (a ^ b ^ c ^ d) >> 8;
}

kernel void hash_64(ARGUMENTS) {
    ulong a = as_uint(in[ITEM]), b = ITEM, c = 3, d = 4;
    for (int i = 0; i < n / 4; ++i) {
        a += b, d = rotate(d ^ a, 32ul), c += d, b = rotate(b ^ c, 40ul);
        a += mul_hi(b, 0x9E3779B97F4A7C15ul), d = rotate(d ^ a, 48ul), c += d, b = rotate(b ^ c, 1ul);
    }
    out[ITEM] = (a ^ b ^ c ^ d) >> 40;
}

kernel void histogram(ARGUMENTS) {
    local uint counts[256];
    counts[PLACE] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int pass = 1; pass <= 8; ++pass)
        for (size_t i = ITEM; i < n * n; i += n * n / 16)
            atomic_inc(&counts[convert_uchar_sat_rte(in[i] * 25 * pass)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[ITEM] = counts[PLACE];
}

kernel void bitonic_sort(ARGUMENTS) {
    local float keys[512];
    const uint i = PLACE;
    vstore2(vload2(ITEM, in), i, keys);
    for (uint size = 2; size <= 512; size *= 2) {
        for (uint stride = size / 2; stride > 0; stride /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            const uint at = 2 * i - (i & (stride - 1));
            const float first = keys[at], second = keys[at + stride];
            if ((first > second) == ((at & size) == 0))
                keys[at] = second, keys[at + stride] = first;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    vstore2(vload2(i, keys), ITEM, out);
}

typedef struct {
    float3 origin, direction;
} Ray;

typedef struct {
    float distance;
    int sphere;
} Hit;

Hit nearest_hit(const Ray* ray, const global float* spheres, int count) {
    Hit hit = {INFINITY, -1};
    for (int i = 0; i < count; ++i) {
        const float3 centre = vload3(i * 97, spheres) - ray->origin;
        const float along = dot(centre, ray->direction);
        const float inside = 0.01f - dot(centre, centre) + along * along;
        if (inside > 0 && along - sqrt(inside) < hit.distance)
            hit = (Hit){along - sqrt(inside), i};
    }
    return hit;
}

kernel void rays(ARGUMENTS) {
    const Ray ray = {(float3)(0, 0, -1), fast_normalize((float3)(get_global_id(0), get_global_id(1), n / 2))};
    const Hit hit = nearest_hit(&ray, in, n / 8);
    out[ITEM] = hit.sphere < 0 ? 1 : hit.distance;
}

kernel void bytes(ARGUMENTS) {
    const uchar4 own = as_uchar4(in[ITEM]);
    uchar4 glow = 0;
    uint4 sum = 0;
    for (int i = 0; i < n / 16; ++i) {
        const uchar4 other = as_uchar4(in[ITEM + i]);
        sum += convert_uint4(abs_diff(own, other));
        glow = add_sat(hadd(glow, other), (uchar4)3);
    }
    vstore4(convert_float4(sum) + convert_float4(glow), ITEM, out);
}
