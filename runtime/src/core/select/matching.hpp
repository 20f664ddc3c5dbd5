// Whether a blob was made for a device. Drivers crash on blobs that were not, so this comes before any call.
#pragma once

#include "core/vendors/vendors.hpp"

namespace clembed::core {

/// Nothing if the blob may be given to this device.
Mismatch device_mismatch(const BlobInfo& blob, const Identity& device);

/// The options for clBuildProgram on the blob: those that it was made with, and any that make the driver
/// treat it as it would treat the source.
std::string load_options(const BlobInfo& blob, const Identity& device);

/// The device or the selector that the blob was made for.
std::string made_for(const BlobInfo& blob);

/// "cubin for nvidia:sm_90", and the like.
std::string describe(const BlobInfo& blob);

} // namespace clembed::core
