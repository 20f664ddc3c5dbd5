/* What the generated headers <target>_typed.h and <target>_typed.hpp are built from. Of the macros here, only
 * CLEMBED_SAME_LAYOUT is for hosts. docs/typed.md is the reference. */
#pragma once

#include <clembed/clembed.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Under NO_LINK_OPENCL, these stand for clSetKernelArg and clSetKernelArgSVMPointer. They call what the
 * host's resolver gave, and return CL_INVALID_OPERATION if it gave nothing. */
cl_int clembed_set_kernel_arg(cl_kernel kernel, cl_uint index, size_t size, const void* value);
cl_int clembed_set_kernel_arg_svm_pointer(cl_kernel kernel, cl_uint index, const void* pointer);

#ifdef __cplusplus
}
#endif

/* A member without a name is standard in C11, and an extension that every compiler has in C++. */
#ifdef __GNUC__
#define CLEMBED_UNNAMED __extension__
#else
#define CLEMBED_UNNAMED
#endif

/* They enclose the generated types. The warnings are about layouts that the kernel has chosen. */
#if defined(__clang__)
#define CLEMBED_BEGIN_TYPES                                                                                  \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wnested-anon-types\"")
#define CLEMBED_END_TYPES _Pragma("clang diagnostic pop")
#elif defined(__GNUC__)
#define CLEMBED_BEGIN_TYPES                                                                                  \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wpacked-not-aligned\"")
#define CLEMBED_END_TYPES _Pragma("GCC diagnostic pop")
#else
#define CLEMBED_BEGIN_TYPES
#define CLEMBED_END_TYPES
#endif

/* The generated macro <struct>_MEMBERS(check, own) calls `check` for each member of a kernel's struct, with
 * that struct, the member's path and its offset on the device. These are the checks. */
#define CLEMBED_CHECK_OFFSET(own, kernel, member, offset)                                                    \
    CLEMBED_ASSERT(offsetof(own, member) == (offset),                                                        \
                   "the member " #member " is not at byte " #offset ", as it is in " #kernel);

#define CLEMBED_CHECK_MEMBER(own, kernel, member, offset)                                                    \
    CLEMBED_CHECK_OFFSET(own, kernel, member, offset)                                                        \
    CLEMBED_ASSERT(CLEMBED_SAME_TYPE(CLEMBED_MEMBER(own, member), CLEMBED_MEMBER(kernel, member)),           \
                   "the member " #member " has another type or size than in " #kernel);

#define CLEMBED_CHECK_SIZE(own, kernel)                                                                      \
    CLEMBED_ASSERT(sizeof(own) == sizeof(kernel), "the struct has another size than " #kernel)

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and members. */
#ifdef __cplusplus
#include <clembed/layout.hpp>

#define CLEMBED_ASSERT static_assert
#define CLEMBED_ALIGNED alignas
#define CLEMBED_MEMBER(type, member) decltype(static_cast<type*>(nullptr)->member)
#define CLEMBED_SAME_TYPE(own, kernel) (::clembed::detail::same_member<own, kernel>())
#define CLEMBED_DEFINE_LAYOUT(kernel)                                                                        \
    extern "C++" template <>                                                                                 \
    struct clembed::detail::Layout<kernel> {                                                                 \
        template <typename Own>                                                                              \
        static constexpr bool matches() {                                                                    \
            kernel##_MEMBERS(CLEMBED_CHECK_MEMBER, Own) CLEMBED_CHECK_SIZE(Own, kernel);                     \
            return true;                                                                                     \
        }                                                                                                    \
    };

/* Fails to compile, and names the member, unless the struct `own` has the layout of the generated `kernel`.
 */
#define CLEMBED_SAME_LAYOUT(own, kernel)                                                                     \
    static_assert(::clembed::detail::Layout<kernel>::template matches<own>())

#else

#define CLEMBED_ASSERT _Static_assert
#define CLEMBED_ALIGNED _Alignas
#define CLEMBED_MEMBER(type, member) (((type*)0)->member)
#define CLEMBED_DEFINE_LAYOUT(kernel)

/* The size of the numbers that a value is made of, negative if they are floating-point, or 0 if unknown. */
#define CLEMBED_NUMBERS_IN(value)                                                                            \
    _Generic((value), CLEMBED_SCALARS(CLEMBED_ANY_OF), CLEMBED_VECTORS(cl_char, 1),                          \
             CLEMBED_VECTORS(cl_uchar, 1), CLEMBED_VECTORS(cl_short, 2), CLEMBED_VECTORS(cl_ushort, 2),      \
             CLEMBED_VECTORS(cl_int, 4), CLEMBED_VECTORS(cl_uint, 4), CLEMBED_VECTORS(cl_long, 8),           \
             CLEMBED_VECTORS(cl_ulong, 8), CLEMBED_VECTORS(cl_float, -4), CLEMBED_VECTORS(cl_double, -8),    \
             default : 0)
/* The cases of a _Generic for one value of a type, and for an array of it too. */
#define CLEMBED_ONE_OF(type, result)                                                                         \
    type:                                                                                                    \
    (result)
#define CLEMBED_ANY_OF(type, result) CLEMBED_ONE_OF(type, result), CLEMBED_ONE_OF(type*, result)
#define CLEMBED_SCALARS(OF)                                                                                  \
    OF(char, 1), OF(signed char, 1), OF(unsigned char, 1), CLEMBED_INTEGERS(OF, short),                      \
        CLEMBED_INTEGERS(OF, int), CLEMBED_INTEGERS(OF, long), CLEMBED_INTEGERS(OF, long long),              \
        OF(float, -4), OF(double, -8)
#define CLEMBED_INTEGERS(OF, type) OF(type, (int)sizeof(type)), OF(unsigned type, (int)sizeof(type))
#define CLEMBED_VECTORS(type, result)                                                                        \
    CLEMBED_ANY_OF(type##2, result), CLEMBED_ANY_OF(type##4, result), CLEMBED_ANY_OF(type##8, result),       \
        CLEMBED_ANY_OF(type##16, result)

#define CLEMBED_SAME_TYPE(own, kernel)                                                                       \
    (sizeof(own) == sizeof(kernel) && (CLEMBED_NUMBERS_IN(own) == CLEMBED_NUMBERS_IN(kernel) ||              \
                                       CLEMBED_NUMBERS_IN(own) * CLEMBED_NUMBERS_IN(kernel) == 0))

/* Fails to compile, and names the member, unless the struct `own` has the layout of the generated `kernel`.
 */
#define CLEMBED_SAME_LAYOUT(own, kernel)                                                                     \
    kernel##_MEMBERS(CLEMBED_CHECK_MEMBER, own) CLEMBED_CHECK_SIZE(own, kernel)

/* Expressions that fail to compile unless an argument has the right type. C would convert any other number in
 * silence, and any pointer with only a warning. The value is not evaluated. */
#define CLEMBED_CHECK(condition, message)                                                                    \
    (void)sizeof(struct {                                                                                    \
        _Static_assert(condition, message);                                                                  \
        char unused;                                                                                         \
    })
#define CLEMBED_NUMBER_SIZE(value) _Generic((value), CLEMBED_SCALARS(CLEMBED_ONE_OF), default : 0)
/* `size` is in bytes, and negative for floating-point. */
#define CLEMBED_CHECK_NUMBER(value, size, message)                                                           \
    CLEMBED_CHECK(CLEMBED_NUMBER_SIZE(value) == (size), message)
#define CLEMBED_CHECK_INTEGER(value, message) CLEMBED_CHECK(CLEMBED_NUMBER_SIZE(value) > 0, message)
/* NULL is a void*. */
#define CLEMBED_CHECK_HANDLE(value, type, message)                                                           \
    CLEMBED_CHECK(_Generic((value), type : 1, void* : 1, default : 0), message)

#endif
/* NOLINTEND(bugprone-macro-parentheses) */
