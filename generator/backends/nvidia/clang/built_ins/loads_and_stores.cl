// vload and vstore, and their forms for halfs.

#define LOADED(lane, index, f) f(p + index)
#define STORED(lane, index, f) f(p + index, x lane)
#define LOAD(space, N, step, T, Stored, name, f)               \
    BUILT_IN T##N name(size_t offset, const space Stored* p) { \
        p += offset * step;                                    \
        return (T##N)(LANES##N(LOADED, f));                    \
    }
#define STORE(space, N, step, T, Stored, name, f)                \
    BUILT_IN void name(T##N x, size_t offset, space Stored* p) { \
        p += offset * step;                                      \
        LANES##N(STORED, f);                                     \
    }

#define ASSIGN(p, x) *(p) = x
#define PLAIN_LOADS(T, S, U, N) SPACES(LOAD, N, N, T, T, vload##N, *)
#define PLAIN_STORES(T, S, U, N) WRITABLE_SPACES(STORE, N, N, T, T, vstore##N, ASSIGN)
#define PLAIN(N, unused) IF_NEEDED(vload##N, NUMBERS)(PLAIN_LOADS, N) IF_NEEDED(vstore##N, NUMBERS)(PLAIN_STORES, N)
VECTOR_WIDTHS(PLAIN, )

#define READ_HALF(space, unused)                                               \
    HELPER float read_half(const space half* p) {                              \
        float x;                                                               \
        __asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(*(const space ushort*)p)); \
        return x;                                                              \
    }
SPACES(READ_HALF, )

#define WRITE_HALF(space, T, mode, rounding)                                              \
    HELPER void write_half##mode(space half* p, T x) {                                    \
        ushort bits;                                                                      \
        __asm("cvt." rounding ".f16." PTX_##T " %0, %1;" : "=h"(bits) : REGISTER_##T(x)); \
        *(space ushort*)p = bits;                                                         \
    }
#define WRITE_HALFS(mode, rounding) \
    WRITABLE_SPACES(WRITE_HALF, float, mode, rounding) WRITABLE_SPACES(WRITE_HALF, double, mode, rounding)
WRITE_HALFS(, "rn")
WRITE_HALFS(_rte, "rn")
WRITE_HALFS(_rtz, "rz")
WRITE_HALFS(_rtp, "rp")
WRITE_HALFS(_rtn, "rm")

#define HALF_STORES(name, N, step, mode)                                                  \
    IF_NEEDED(name, WRITABLE_SPACES)(STORE, N, step, float, half, name, write_half##mode) \
    IF_NEEDED(name, WRITABLE_SPACES)(STORE, N, step, double, half, name, write_half##mode)
#define HALFS(load, store, N, step)                                                 \
    IF_NEEDED(load, SPACES)(LOAD, N, step, float, half, load, read_half)            \
    HALF_STORES(store, N, step, ) HALF_STORES(store##_rte, N, step, _rte)           \
    HALF_STORES(store##_rtz, N, step, _rtz) HALF_STORES(store##_rtp, N, step, _rtp) \
    HALF_STORES(store##_rtn, N, step, _rtn)
// An aligned vector of three takes the room of four.
#define HALF_VECTORS(N, unused) \
    HALFS(vload_half##N, vstore_half##N, N, N) HALFS(vloada_half##N, vstorea_half##N, N, (N == 3 ? 4 : N))
HALFS(vload_half, vstore_half, , 1)
VECTOR_WIDTHS(HALF_VECTORS, )
