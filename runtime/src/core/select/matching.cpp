#include "core/select/matching.hpp"

#include "core/select/device_macros.hpp"

namespace clembed::core {
namespace {

// The same driver on the same kind of device defines the same macros, so their values need no check.
bool same_compiler(const BlobInfo& blob, const Identity& device) {
    return !blob.is_offline() && blob.device.driver_version == device.driver_version &&
           blob.device.architecture == device.architecture && blob.device.extensions == device.extensions;
}

} // namespace

Mismatch device_mismatch(const BlobInfo& blob, const Identity& device) {
    if (Mismatch mismatch = rule_for(blob.format).mismatch(blob, device))
        return mismatch;
    if (blob.format == BlobFormat::spirv && device.type == "cpu" && quirks_of(device).cpu_drops_names_of_il &&
        has_word(blob.options, "-cl-kernel-arg-info"))
        return because(Reason::Kind::drops_argument_names);
    if (!same_compiler(blob, device))
        if (Mismatch mismatch = macros_mismatch(blob, device))
            return mismatch;
    return field_mismatch("injected options", blob.device.injected_options, device.injected_options);
}

// Code from OpenCL C 1.x relies on all work-groups having one size. If the blob does not record its language,
// the driver would accept a launch with a smaller last group, so an option forbids that. A device with only
// uniform groups does not get the option, since it may refuse it.
std::string load_options(const BlobInfo& blob, const Identity& device) {
    std::string_view added = quirks_of(device).uniform_group_options;
    if (added.empty() && blob.format == BlobFormat::spirv && version_number(device.version) >= 200 &&
        !has_word(device.features, "uniform-groups-only"))
        added = "-cl-uniform-work-group-size";
    if (added.empty() || !BuildOptions(blob.options).is_opencl_c_1())
        return blob.options;
    return cat({blob.options, blob.options.empty() ? "" : " ", added});
}

std::string made_for(const BlobInfo& blob) {
    return blob.is_offline() ? blob.selector : describe(blob.device);
}

std::string describe(const BlobInfo& blob) {
    return cat({rule_for(blob.format).name, " for ", made_for(blob)});
}

} // namespace clembed::core
