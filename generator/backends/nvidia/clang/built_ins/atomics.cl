// The atomic functions of OpenCL C 1.x, as atomic_* and atom_*. The compiler moves no memory access across one.

#define PTX_global "global"
#define PTX_local "shared"
#define BITS_int "b32"
#define BITS_uint "b32"
#define BITS_float "b32"
#define BITS_long "b64"
#define BITS_ulong "b64"

#define ATOM(space, T, operation, operands, ...)                                \
    T old;                                                                      \
    __asm volatile("atom." PTX_##space "." operation " %0, [%1], " operands ";" \
                   : "=" REGISTER_##T(old)                                      \
                   : "l"(p), __VA_ARGS__                                        \
                   : "memory");                                                 \
    return old;
#define WITH_VALUE(space, T, name, operation, value) \
    BUILT_IN T name(volatile space T* p, T x) { ATOM(space, T, operation, "%2", REGISTER_##T(value)) }
#define WITH_STEP(space, T, name, operation, step) \
    BUILT_IN T name(volatile space T* p) { ATOM(space, T, operation, "%2", REGISTER_##T((T)step)) }

#define ATOMIC_add(space, T, U, name) WITH_VALUE(space, T, name, "add." PTX_##U, x)
#define ATOMIC_sub(space, T, U, name) WITH_VALUE(space, T, name, "add." PTX_##U, -(U)x)
#define ATOMIC_inc(space, T, U, name) WITH_STEP(space, T, name, "add." PTX_##U, 1)
#define ATOMIC_dec(space, T, U, name) WITH_STEP(space, T, name, "add." PTX_##U, -1)
#define ATOMIC_min(space, T, U, name) WITH_VALUE(space, T, name, "min." PTX_##T, x)
#define ATOMIC_max(space, T, U, name) WITH_VALUE(space, T, name, "max." PTX_##T, x)
#define ATOMIC_and(space, T, U, name) WITH_VALUE(space, T, name, "and." BITS_##T, x)
#define ATOMIC_or(space, T, U, name) WITH_VALUE(space, T, name, "or." BITS_##T, x)
#define ATOMIC_xor(space, T, U, name) WITH_VALUE(space, T, name, "xor." BITS_##T, x)
#define ATOMIC_xchg(space, T, U, name) WITH_VALUE(space, T, name, "exch." BITS_##T, x)
#define ATOMIC_cmpxchg(space, T, U, name)                                                  \
    BUILT_IN T name(volatile space T* p, T expected, T x) {                                \
        ATOM(space, T, "cas." BITS_##T, "%2, %3", REGISTER_##T(expected), REGISTER_##T(x)) \
    }

#define IN_BOTH_SPACES(T, S, U, FORM, name) FORM(global, T, U, name) FORM(local, T, U, name)
#define ATOMIC(operation)                                                                       \
    IF_NEEDED(atomic_##operation, INTS)(IN_BOTH_SPACES, ATOMIC_##operation, atomic_##operation) \
    IF_NEEDED(atom_##operation, INTS)(IN_BOTH_SPACES, ATOMIC_##operation, atom_##operation)     \
    IF_NEEDED(atom_##operation, LONGS)(IN_BOTH_SPACES, ATOMIC_##operation, atom_##operation)

ATOMIC(add) ATOMIC(sub) ATOMIC(inc) ATOMIC(dec) ATOMIC(min) ATOMIC(max)
ATOMIC(and) ATOMIC(or) ATOMIC(xor) ATOMIC(xchg) ATOMIC(cmpxchg)
IF_NEEDED(atomic_xchg, FLOAT)(IN_BOTH_SPACES, ATOMIC_xchg, atomic_xchg)
