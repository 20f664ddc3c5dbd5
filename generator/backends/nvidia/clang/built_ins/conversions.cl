// convert_<type><width>[_sat][_<rounding>]

#define CVT(name, To, type, From, rounding)                      \
    HELPER To name(From x) {                                     \
        To result;                                               \
        __asm("cvt." rounding "." type "." PTX_##From " %0, %1;" \
              : "=" REGISTER_##To(result)                        \
              : REGISTER_##From(x));                             \
        return result;                                           \
    }
#define CAST(name, To, From) \
    HELPER To name(From x) { return (To)x; }

#define TO_FLOAT(To, From, mode, rounding) CVT(to_##To##mode, To, PTX_##To, From, rounding)

// to_float_rtz() and its kin. A char or a short is promoted, and uses the overload for int.
#define TO_FLOATS(mode, rounding)                                                  \
    TO_FLOAT(float, int, mode, rounding) TO_FLOAT(float, uint, mode, rounding)     \
    TO_FLOAT(float, long, mode, rounding) TO_FLOAT(float, ulong, mode, rounding)   \
    CAST(to_float##mode, float, float) TO_FLOAT(float, double, mode, rounding)     \
    CAST(to_double##mode, double, int) CAST(to_double##mode, double, uint)         \
    TO_FLOAT(double, long, mode, rounding) TO_FLOAT(double, ulong, mode, rounding) \
    CAST(to_double##mode, double, float) CAST(to_double##mode, double, double)
TO_FLOATS(_rtz, "rz")
TO_FLOATS(_rtp, "rp")
TO_FLOATS(_rtn, "rm")

// PTX saturates when it converts a float to an integer. If either type has 64 bits, NaN gives a result with the top
// bit set, where OpenCL asks for 0. NVIDIA's compiler does not correct that, so neither does this.
#define TO_INTEGER(To, Register, type, mode, rounding) \
    CVT(to_##To##mode, Register, type, float, rounding) CVT(to_##To##mode, Register, type, double, rounding)
#define TO_INTEGERS(...)                                                                    \
    TO_INTEGER(char, int, "s8", __VA_ARGS__) TO_INTEGER(uchar, uint, "u8", __VA_ARGS__)     \
    TO_INTEGER(short, int, "s16", __VA_ARGS__) TO_INTEGER(ushort, uint, "u16", __VA_ARGS__) \
    TO_INTEGER(int, int, "s32", __VA_ARGS__) TO_INTEGER(uint, uint, "u32", __VA_ARGS__)     \
    TO_INTEGER(long, long, "s64", __VA_ARGS__) TO_INTEGER(ulong, ulong, "u64", __VA_ARGS__)
TO_INTEGERS(_rte, "rni")
TO_INTEGERS(_rtz, "rzi")
TO_INTEGERS(_rtp, "rpi")
TO_INTEGERS(_rtn, "rmi")

// The BY_* macros convert one lane. `how` is a pair: (the result's type, the helper that rounds).
#define TYPE_OF(To, helper) To
#define HELPER_OF(To, helper) helper
#define SATURATED(To, x)                                  \
    (To)(x < 0 && (long)x < (long)LOWEST(To) ? LOWEST(To) \
         : x > 0 && (ulong)x > (ulong)HIGHEST(To) ? HIGHEST(To) : (To)x)
#define BY_CAST(lane, index, how) (TYPE_OF how)x lane
#define BY_ROUNDING(lane, index, how) (TYPE_OF how)HELPER_OF how(x lane)
#define BY_SATURATING(lane, index, how) SATURATED(TYPE_OF how, x lane)

#define CONVERT(From, S, U, name, N, To, LANE, helper) \
    BUILT_IN To##N name(From##N x) { return (To##N)(LANES##N(LANE, (To, helper))); }
#define CONVERSION(name, N, To, FROM_INTEGER, FROM_FLOAT, helper)         \
    IF_NEEDED(name, INTEGERS)(CONVERT, name, N, To, FROM_INTEGER, helper) \
    IF_NEEDED(name, FLOATS)(CONVERT, name, N, To, FROM_FLOAT, helper)

#define INTEGER_MODE(N, To, mode, FROM_FLOAT, helper)                     \
    CONVERSION(convert_##To##N##mode, N, To, BY_CAST, FROM_FLOAT, helper) \
    CONVERSION(convert_##To##N##_sat##mode, N, To, BY_SATURATING, BY_ROUNDING, helper)
#define INTEGER_MODES(N, To)                              \
    INTEGER_MODE(N, To, , BY_CAST, to_##To##_rtz)         \
    INTEGER_MODE(N, To, _rtz, BY_CAST, to_##To##_rtz)     \
    INTEGER_MODE(N, To, _rte, BY_ROUNDING, to_##To##_rte) \
    INTEGER_MODE(N, To, _rtp, BY_ROUNDING, to_##To##_rtp) \
    INTEGER_MODE(N, To, _rtn, BY_ROUNDING, to_##To##_rtn)
WIDTHS(INTEGER_MODES, char)
WIDTHS(INTEGER_MODES, uchar)
WIDTHS(INTEGER_MODES, short)
WIDTHS(INTEGER_MODES, ushort)
WIDTHS(INTEGER_MODES, int)
WIDTHS(INTEGER_MODES, uint)
WIDTHS(INTEGER_MODES, long)
WIDTHS(INTEGER_MODES, ulong)

#define FLOAT_MODE(N, To, mode, LANE) CONVERSION(convert_##To##N##mode, N, To, LANE, LANE, to_##To##mode)
#define FLOAT_MODES(N, To)                                                    \
    FLOAT_MODE(N, To, , BY_CAST) FLOAT_MODE(N, To, _rte, BY_CAST)             \
    FLOAT_MODE(N, To, _rtz, BY_ROUNDING) FLOAT_MODE(N, To, _rtp, BY_ROUNDING) \
    FLOAT_MODE(N, To, _rtn, BY_ROUNDING)
WIDTHS(FLOAT_MODES, float)
WIDTHS(FLOAT_MODES, double)
