// Reads compilers' output, and tells a wrong text, which fails the build, from a feature that an offline
// compiler lacks, which is a warning.
#pragma once

#include "backends/common/backend.hpp"

#include <functional>

namespace clembed::generator {

/// "_Z11read_imagef14ocl_image2d_ro" gives "read_imagef".
std::string plain_name(std::string_view symbol);

/// Whether the compiler made this kernel of a block for enqueue_kernel(). No host can ask for it.
bool is_block_kernel(std::string_view name);

/// The warnings in a compiler's log, with their notes and excerpts, and without its reports of progress.
std::string warnings_in(std::string_view log);

/// The first error's message, or else the whole log on one line. It is for people to read.
std::string summary_of(std::string_view log);

/// As summary_of(), with the error's place before its message: "blur.cl:3:9: expected ';'".
std::string located_summary_of(std::string_view log);

/// Gives the log if an offline compiler rejects the unit.
using TryCompile = std::function<std::optional<std::string>(const Compilation& unit)>;

/// Throws the right error for a unit that `tool` has rejected with `log`. That is Unsupported if even an
/// empty kernel fails with these options, or if the unit only needs a missing feature. Otherwise it is Error.
[[noreturn]] void reject_text(std::string_view tool, const Compilation& unit, const std::string& log,
                              const TryCompile& try_compile);

/// Tells whether OpenCL C has a built-in function of this name.
using IsBuiltIn = std::function<bool(std::string_view name)>;

/// `symbols` are those that a linked program leaves undefined. Throws Error if any is not a built-in
/// function.
void require_defined(const Strings& symbols, const IsBuiltIn& is_built_in);

/// Throws Unsupported, saying that `library` lacks them, if `symbols` has any but LLVM's intrinsics.
void require_built_ins(const Strings& symbols, std::string_view library);

} // namespace clembed::generator
