// convert_<type><width>[_sat][_<rounding>]

#define CVT(name, To, From, rounding)                                \
    HELPER To name(From x) {                                         \
        To result;                                                   \
        __asm("cvt." rounding "." PTX_##To "." PTX_##From " %0, %1;" \
              : "=" REGISTER_##To(result)                            \
              : REGISTER_##From(x));                                 \
        return result;                                               \
    }
#define CAST(name, To, From) \
    HELPER To name(From x) { return (To)x; }

// These helpers take a narrow integer as an int.
#define TO_FLOATS(mode, rounding)                                                              \
    CVT(to_float##mode, float, int, rounding) CVT(to_float##mode, float, uint, rounding)       \
    CVT(to_float##mode, float, long, rounding) CVT(to_float##mode, float, ulong, rounding)     \
    CAST(to_float##mode, float, float) CVT(to_float##mode, float, double, rounding)            \
    CAST(to_double##mode, double, int) CAST(to_double##mode, double, uint)                     \
    CVT(to_double##mode, double, long, rounding) CVT(to_double##mode, double, ulong, rounding) \
    CAST(to_double##mode, double, float) CAST(to_double##mode, double, double)
TO_FLOATS(_rtz, "rz")
TO_FLOATS(_rtp, "rp")
TO_FLOATS(_rtn, "rm")

// PTX saturates when it makes an integer of a float.
#define TO_INTEGER(To, mode, rounding) \
    CVT(to_##To##mode, To, float, rounding) CVT(to_##To##mode, To, double, rounding)
#define TO_INTEGERS(mode, rounding)                                  \
    TO_INTEGER(int, mode, rounding) TO_INTEGER(uint, mode, rounding) \
    TO_INTEGER(long, mode, rounding) TO_INTEGER(ulong, mode, rounding)
TO_INTEGERS(_rte, "rni")
TO_INTEGERS(_rtz, "rzi")
TO_INTEGERS(_rtp, "rpi")
TO_INTEGERS(_rtn, "rmi")

// What becomes of one lane. `how` is (the result's type, the helper that rounds).
#define TYPE_OF(To, helper) To
#define HELPER_OF(To, helper) helper
#define SATURATED(To, value)                                                           \
    ({                                                                                 \
        const __auto_type wide = value;                                                \
        (To)(wide < 0 && (long)wide < (long)LOWEST(To)        ? LOWEST(To)             \
             : wide > 0 && (ulong)wide > (ulong)HIGHEST(To) ? HIGHEST(To) : (To)wide); \
    })
#define BY_CAST(lane, index, how) (TYPE_OF how)x lane
#define BY_ROUNDING(lane, index, how) (TYPE_OF how)HELPER_OF how(x lane)
#define BY_SATURATING(lane, index, how) SATURATED(TYPE_OF how, x lane)
// Only from float to 32 bits does PTX give 0 for NaN.
#define BY_BOTH(lane, index, how)                                                           \
    (TYPE_OF how)((sizeof(x lane) == 8 || sizeof(TYPE_OF how) == 8) && x lane != x lane ? 0 \
                  : SATURATED(TYPE_OF how, HELPER_OF how(x lane)))

#define CONVERT(From, S, U, name, N, To, LANE, helper) \
    BUILT_IN To##N name(From##N x) { return (To##N)(LANES##N(LANE, (To, helper))); }
#define CONVERSION(name, N, To, FROM_INTEGER, FROM_FLOAT, helper)         \
    IF_NEEDED(name, INTEGERS)(CONVERT, name, N, To, FROM_INTEGER, helper) \
    IF_NEEDED(name, FLOATS)(CONVERT, name, N, To, FROM_FLOAT, helper)

// `Wide` is the type of 32 or 64 bits that a float is first rounded to.
#define INTEGER_MODE(N, To, mode, FROM_FLOAT, helper)                     \
    CONVERSION(convert_##To##N##mode, N, To, BY_CAST, FROM_FLOAT, helper) \
    CONVERSION(convert_##To##N##_sat##mode, N, To, BY_SATURATING, BY_BOTH, helper)
#define INTEGER_MODES(N, To, Wide)                          \
    INTEGER_MODE(N, To, , BY_CAST, to_##Wide##_rtz)         \
    INTEGER_MODE(N, To, _rtz, BY_CAST, to_##Wide##_rtz)     \
    INTEGER_MODE(N, To, _rte, BY_ROUNDING, to_##Wide##_rte) \
    INTEGER_MODE(N, To, _rtp, BY_ROUNDING, to_##Wide##_rtp) \
    INTEGER_MODE(N, To, _rtn, BY_ROUNDING, to_##Wide##_rtn)
WIDTHS(INTEGER_MODES, char, int)
WIDTHS(INTEGER_MODES, uchar, uint)
WIDTHS(INTEGER_MODES, short, int)
WIDTHS(INTEGER_MODES, ushort, uint)
WIDTHS(INTEGER_MODES, int, int)
WIDTHS(INTEGER_MODES, uint, uint)
WIDTHS(INTEGER_MODES, long, long)
WIDTHS(INTEGER_MODES, ulong, ulong)

#define FLOAT_MODE(N, To, mode, LANE) CONVERSION(convert_##To##N##mode, N, To, LANE, LANE, to_##To##mode)
#define FLOAT_MODES(N, To)                                                    \
    FLOAT_MODE(N, To, , BY_CAST) FLOAT_MODE(N, To, _rte, BY_CAST)             \
    FLOAT_MODE(N, To, _rtz, BY_ROUNDING) FLOAT_MODE(N, To, _rtp, BY_ROUNDING) \
    FLOAT_MODE(N, To, _rtn, BY_ROUNDING)
WIDTHS(FLOAT_MODES, float)
WIDTHS(FLOAT_MODES, double)
