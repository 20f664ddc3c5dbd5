#include "core/select/matching.hpp"

#include "core/select/device_macros.hpp"

namespace clembed::core {
namespace {

// The same compiler on the same kind of device defines the same macros, even those that no query tells.
bool same_compiler(const BlobInfo& blob, const Identity& device) {
    return !blob.is_offline() && blob.device.driver_version == device.driver_version &&
           blob.device.architecture == device.architecture && blob.device.extensions == device.extensions;
}

} // namespace

Mismatch device_mismatch(const BlobInfo& blob, const Identity& device) {
    if (Mismatch mismatch = rule_for(blob.format).mismatch(blob, device))
        return mismatch;
    if (!same_compiler(blob, device))
        if (Mismatch mismatch = macros_mismatch(blob.assumed_macros, device))
            return mismatch;
    return field_mismatch("injected options", blob.device.injected_options, device.injected_options);
}

std::string made_for(const BlobInfo& blob) {
    return blob.is_offline() ? blob.selector : describe(blob.device);
}

std::string describe(const BlobInfo& blob) {
    return cat({rule_for(blob.format).name, " for ", made_for(blob)});
}

} // namespace clembed::core
