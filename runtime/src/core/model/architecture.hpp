// How AMD and Intel name their GPUs' instruction sets. docs/matching.md has the sources.
#pragma once

#include "core/model/identity.hpp"
#include "core/support/strings.hpp"

namespace clembed::core {

/// Whether code for a target ID such as "gfx90a:xnack-" runs on the device that has `device_name`.
bool amd_target_fits(std::string_view target, std::string_view device_name);

/// The IP versions, as "12.55.8", that a name of ocloc's or an IP version stands for. Empty if it is neither.
Strings intel_ip_versions(std::string_view name);

/// An IP version in the form of Identity::architecture.
std::string intel_architecture(std::string_view ip_version);

} // namespace clembed::core
