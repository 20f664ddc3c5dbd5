// The types of LLVM IR: their parts, and their layout in OpenCL C.
#pragma once

#include "backends/ir/module.hpp"

namespace clembed::generator::ir {

/// `<4 x float>` or `[3 x i8]`.
struct Sequence {
    std::uint32_t count = 0;
    std::string element;
};

std::optional<Sequence> as_vector(std::string_view type);
std::optional<Sequence> as_array(std::string_view type);
std::string vector_type(std::uint32_t lanes, std::string_view element);

/// The definition of a named type, and any other type as it is.
std::string_view resolved(const Module& module, std::string_view type);

/// Whether `wanted` holds for the type, or for a member or an array's element at any depth.
bool has_part(const Module& module, std::string_view type, FunctionRef<bool(std::string_view)> wanted);

struct Layout {
    std::uint64_t size = 0;
    std::uint64_t alignment = 1;
};

/// For a device with 64-bit pointers. A vector of three takes the room of four.
Layout layout_of(const Module& module, std::string_view type);

} // namespace clembed::generator::ir
