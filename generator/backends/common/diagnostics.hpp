// Tells a fault of the text, which fails the build, from a gap in an offline compiler, which is a warning.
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

/// Gives the log if an offline compiler rejects the unit.
using TryCompile = std::function<std::optional<std::string>(const Compilation& unit)>;

/// `tool` has rejected the unit with this log. Throws Unsupported if it takes no text at all with these
/// options for `target`, or if the unit only needs a feature that the target lacks. Otherwise throws Error.
[[noreturn]] void reject_text(std::string_view tool, std::string_view target, const Compilation& unit,
                              const std::string& log, const TryCompile& try_compile);

/// Tells whether OpenCL C has a built-in function of this name.
using IsBuiltIn = std::function<bool(std::string_view name)>;

/// Throws Error if some of these undefined symbols are the program's own rather than the compiler's or the
/// driver's.
void require_defined(const Strings& symbols, const IsBuiltIn& is_built_in);

/// Throws Unsupported, naming the built-in functions that `library` lacks, unless there are none.
void require_built_ins(const Strings& symbols, std::string_view library);

} // namespace clembed::generator
