// The cubin that OpenCL's driver runs. No call hands it out, but the driver leaves it in its cache.
#pragma once

#include "system/base.hpp"

#include <optional>

namespace clembed::generator {

/// The cubin that the driver made of this PTX, if a file in its cache `folder` has it in the expected layout.
std::optional<std::string> cubin_in_cache(const fs::path& folder, std::string_view ptx);

/// The cubin of this PTX in the bytes of one of the cache's files.
std::optional<std::string> cubin_in_entry(std::string_view entry, std::string_view ptx);

} // namespace clembed::generator
