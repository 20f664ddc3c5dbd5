// Reading what NVIDIA's compiler gives, and turning its PTX into the machine code that the driver would make.
#pragma once

#include "system/base.hpp"

#include <optional>

namespace clembed::generator {

/// The first argument of a directive such as ".version" or ".target"; empty if the text has none.
std::string ptx_directive(std::string_view ptx, std::string_view directive);

/// The build options that act after PTX, and so do not show in it.
struct AssemblerOptions {
    std::optional<std::uint32_t> max_registers;
    std::optional<std::uint32_t> optimization_level;
    bool line_info = false;
};

/// Throws Error for an option whose effect on the assembler is not known.
AssemblerOptions assembler_options(std::string_view build_options);

/// The compiler's log without the warning that driver 580 gives for every kernel, whatever its text.
std::string without_routine_warnings(std::string_view log);

} // namespace clembed::generator
