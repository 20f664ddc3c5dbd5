// Reading and rewriting PTX.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// The first argument of a directive such as ".version" or ".target"; empty if the text has none.
std::string ptx_directive(std::string_view ptx, std::string_view directive);

/// `ld.param.u64 %rd1, [k_param_0];` gives its instruction and its two operands.
Strings ptx_words(std::string_view line);

/// 83 gives "8.3".
std::string ptx_version_text(std::uint32_t version);

/// These set .version and .target. The instructions stay as they are.
std::string with_ptx_version(std::string_view ptx, std::uint32_t version);
std::string with_ptx_target(std::string_view ptx, std::uint32_t capability);

bool calls_printf(std::string_view ptx);

/// Whether it has instructions that compute with halfs, rather than only convert them.
bool computes_with_halfs(std::string_view ptx);

/// GPUs before sm_53 lack those instructions, so code for them must compute in floats.
inline constexpr std::uint32_t first_with_halfs = 53;

/// Whether a work-item could wait for another through memory, as in a spin lock.
bool can_spin(std::string_view ptx);

/// Whether later GPUs may be given this PTX with `target` as its .target. Under a target before sm_70 they
/// run a warp's work-items in lock step, so a spin lock that works from source would hang.
bool is_safe_on_later_gpus(std::string_view ptx, std::uint32_t target);

/// The compiler's log without the warning that driver 580 gives for every kernel, whatever its text.
std::string without_routine_warnings(std::string_view log);

} // namespace clembed::generator
