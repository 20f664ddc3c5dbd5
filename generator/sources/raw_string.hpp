// Some projects wrap each kernel file in R"( )", so that C++ can #include it as a string.
#pragma once

#include "system/base.hpp"

#include <optional>

namespace clembed::generator {

/// The strings' content, on its original lines; nothing unless the text is raw strings and comments alone.
std::optional<std::string> unwrap_raw_strings(std::string_view text);

} // namespace clembed::generator
