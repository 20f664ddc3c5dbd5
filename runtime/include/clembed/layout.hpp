// Compares a host's own types with those that were generated from a kernel. Hosts use it through
// CLEMBED_SAME_LAYOUT and the typed kernels.
#pragma once

// A C header includes this file, and a host may have put that inside `extern "C"`.
extern "C++" {

#include <cstddef>
#include <type_traits>

namespace clembed::detail {

/// The generated header specialises it for each struct, with `template <typename Own> bool matches()`. That
/// function fails to compile at each member that differs.
template <typename Generated>
struct Layout;

template <typename Type, typename = void>
inline constexpr bool is_cl_vector = false;
template <typename Type>
inline constexpr bool is_cl_vector<Type, std::enable_if_t<std::is_union_v<Type>, decltype(void(&Type::s))>> =
    true;

template <typename Type, typename = void>
inline constexpr bool has_value_type = false;
template <typename Type>
inline constexpr bool has_value_type<Type, std::void_t<typename Type::value_type>> = true;

/// The size of the numbers that a type is made of, negative if they are floating-point, or 0 if unknown.
template <typename Type>
constexpr int numbers_in() {
    if constexpr (std::is_array_v<Type>)
        return numbers_in<std::remove_extent_t<Type>>();
    else if constexpr (std::is_floating_point_v<Type>)
        return -static_cast<int>(sizeof(Type));
    else if constexpr (std::is_integral_v<Type> || std::is_enum_v<Type>)
        return static_cast<int>(sizeof(Type));
    else if constexpr (is_cl_vector<Type>)
        return numbers_in<decltype(Type::s)>();
    else if constexpr (has_value_type<Type>)
        return numbers_in<typename Type::value_type>();
    else
        return 0;
}

/// A cl_float4 equals a float[4], a std::array<float, 4> and any struct of 16 bytes, but no cl_int4.
template <typename OwnMember, typename KernelMember>
constexpr bool same_member() {
    using Own = std::remove_reference_t<OwnMember>;
    using Kernel = std::remove_reference_t<KernelMember>;
    constexpr int own = numbers_in<Own>();
    constexpr int kernel = numbers_in<Kernel>();
    return sizeof(Own) == sizeof(Kernel) && !std::is_pointer_v<Own> && (own == kernel || own * kernel == 0);
}

} // namespace clembed::detail

} // extern "C++"
