// Tells a fault of the text, which fails the build, from a gap in an offline compiler, which is a warning.
#pragma once

#include "targets/common/backend.hpp"

namespace clembed::generator {

/// "_Z11read_imagef14ocl_image2d_ro" gives "read_imagef".
std::string plain_name(std::string_view symbol);

/// Throws Unsupported if the log blames an option, a feature or a vendor's function; otherwise Error.
[[noreturn]] void reject_text(std::string_view tool, const std::string& log);

/// Throws Error if some of these undefined symbols are the program's own rather than built in.
void require_defined(const Strings& symbols);

/// Throws Unsupported, naming the built-in functions that `library` lacks, unless there are none.
void require_built_ins(const Strings& symbols, std::string_view library);

} // namespace clembed::generator
