#include "core/text/reserved_names.hpp"

#include "core/model/standard_macros.hpp"
#include "core/support/strings.hpp"

namespace clembed::core {
namespace {

constexpr std::string_view reserved_prefixes =
    "_ cl_ CL_ CLK_ clk_ FLT_ DBL_ HALF_ FP_ ATOMIC_ POCL_ as_ convert_ vload vstore atom_ atomic_ native_ "
    "half_ fast_ get_ read_image write_image image1d_ image2d_ image3d_ work_group_ sub_group_ async_work_ "
    "memory_order memory_scope intel_ amd_ arm_ enqueue_ ndrange_ bitfield_ dot_ M_LOG M_LN M_PI M_SQRT "
    "M_1_ M_2_";

// Their vector types, such as float4, are reserved too.
constexpr std::string_view scalar_types =
    "bool char uchar short ushort int uint long ulong half float double quad";

constexpr std::string_view keywords =
    "auto break case const continue default defined do else enum extern for goto if inline register restrict "
    "return signed sizeof static struct switch typedef union unsigned void volatile while true false global "
    "local constant private generic kernel kernel_exec read_only write_only read_write uniform pipe complex "
    "imaginary size_t ptrdiff_t intptr_t uintptr_t sampler_t event_t queue_t reserve_id_t vec_step typeof "
    // Attributes.
    "aligned packed endian overloadable pure convergent always_inline noinline vec_type_hint ext_vector_type "
    "reqd_work_group_size opencl_unroll_hint nosvm "
    // What Clang's own macros expand to.
    "L LL U UL ULL byref";

constexpr std::string_view functions =
    "acos acosh acospi asin asinh asinpi atan atan2 atanh atanpi atan2pi cbrt ceil copysign cos cosh cospi "
    "erf erfc exp exp2 exp10 expm1 fabs fdim floor fma fmax fmin fmod fract frexp hypot ilogb ldexp lgamma "
    "lgamma_r log log2 log10 log1p logb mad maxmag minmag modf nan nextafter pow pown powr remainder remquo "
    "rint rootn round rsqrt sin sincos sinh sinpi sqrt tan tanh tanpi tgamma trunc abs abs_diff add_sat hadd "
    "rhadd clamp clz ctz mad_hi mad_sat max min mul_hi rotate sub_sat upsample popcount mad24 mul24 degrees "
    "mix radians step smoothstep sign cross dot distance length normalize isequal isnotequal isgreater "
    "isgreaterequal isless islessequal islessgreater isfinite isinf isnan isnormal isordered isunordered "
    "signbit any all bitselect select barrier mem_fence read_mem_fence write_mem_fence wait_group_events "
    "prefetch shuffle shuffle2 printf to_global to_local to_private read_pipe write_pipe reserve_read_pipe "
    "reserve_write_pipe commit_read_pipe commit_write_pipe is_valid_reserve_id retain_event release_event "
    "create_user_event is_valid_event set_user_event_status capture_event_profiling_info bit_reverse";

constexpr std::string_view private_names =
    // PoCL's macros and types.
    "ALIGN4 ALIGN8 IMG_RO_AQ IMG_RW_AQ IMG_WO_AQ INTTYPE MAX_KERNEL_ARGS MAX_KERNEL_NAME_LENGTH dev_image_t "
    "dev_sampler_t "
    // Parameters and members in Clang's opencl-c.h and in PoCL's headers. `-Dx=2` makes those fail to
    // compile.
    "clustersize cmp cur data delta deprecated e event flags format globalWorkOffset globalWorkSize index "
    "localWorkSize local_id mask next p p0 p1 predicate prev ptr reserve_id src src0 src1 src2 st v val "
    "value "
    "workDimension x";

bool is_keyword(std::string_view name) {
    return has_word(keywords, name) || has_word(scalar_types, name.substr(0, name.find_first_of("123468")));
}

} // namespace

bool is_reserved(std::string_view name) {
    for (std::string_view rest = reserved_prefixes; !rest.empty();)
        if (starts_with(name, take_until(rest, ' ')))
            return true;
    return is_keyword(name) || is_standard_macro(name) || has_word(functions, name);
}

bool is_private_to_a_driver(std::string_view name) {
    return starts_with(name, "LLVM_") || starts_with(name, "CLANG_") || has_word(private_names, name);
}

// Keywords and predefined macros (`_*`, `cl_*`) exist before -D, so the definition wins. It also wins if it
// gives a built-in function's name a number, as `step=4` does: the program means a constant, and would not
// compile with the driver's macro.
bool yields_to_driver(const Definition& definition) {
    const std::string& name = definition.name;
    const bool is_constant = name[0] >= 'A' && name[0] <= 'Z';
    return is_reserved(name) && !is_keyword(name) && name[0] != '_' && !starts_with(name, "cl_") &&
           (is_constant || !is_number(definition.value));
}

bool is_device_macro(std::string_view name) {
    return starts_with(name, "cl_") || starts_with(name, "__opencl_c_") || starts_with(name, "CL_VERSION_") ||
           has_word("__OPENCL_VERSION__ __OPENCL_C_VERSION__ __ENDIAN_LITTLE__ __IMAGE_SUPPORT__ "
                    "__EMBEDDED_PROFILE__ __FAST_RELAXED_MATH__ __cplusplus __clang__ __GNUC__ __SPIR__ "
                    "__SPIRV__ __NVPTX__ __AMDGCN__ __kernel __global __local __constant __private",
                    name);
}

} // namespace clembed::core
