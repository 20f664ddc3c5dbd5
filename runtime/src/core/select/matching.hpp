// Whether a blob was made for a device. Drivers crash on blobs that were not, so this comes before any call.
#pragma once

#include "core/format/entries.hpp"

namespace clembed::core {

/// The order in which blobs are tried. The cache comes between the first two.
enum class Tier { machine_code, vendor_ir, il };

Tier tier_of(BlobFormat format);

/// "cubin", "PTX" and so on.
std::string_view format_name(BlobFormat format);

/// The format, and the device or selector that it was made for.
std::string describe(const BlobInfo& blob);

/// Empty if the blob may be given to this device; otherwise it names the field that differs.
std::string device_difference(const BlobInfo& blob, const Identity& device);

/// The default match.
std::string exact_difference(const Identity& built, const Identity& device);

} // namespace clembed::core
