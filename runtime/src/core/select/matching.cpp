#include "core/select/matching.hpp"

#include "core/model/architecture.hpp"
#include "core/select/device_macros.hpp"
#include "core/vendors/vendors.hpp"

namespace clembed::core {
namespace {

std::string differs(std::string_view label, std::string_view built, std::string_view here) {
    return built == here ? "" : cat({"its ", label, " is \"", built, "\", and here it is \"", here, "\""});
}

std::string first_of(std::initializer_list<std::string> differences) {
    for (const std::string& difference : differences)
        if (!difference.empty())
            return difference;
    return {};
}

std::string extensions_difference(const Identity& built, const Identity& device) {
    for (const std::string& extension : split(built.extensions, ' '))
        if (!has_word(device.extensions, extension))
            return cat({"its extensions include ", extension, ", and those here do not"});
    for (const std::string& extension : split(device.extensions, ' '))
        if (!has_word(built.extensions, extension))
            return cat({"its extensions lack ", extension, ", and those here do not"});
    return {};
}

std::string driver_rule(const BlobInfo& blob, const Identity& device) {
    return exact_difference(blob.device, device);
}

// From a platform version such as "OpenCL 3.0 CUDA 13.0.97".
std::uint32_t cuda_version(const Identity& device) {
    std::string_view text = device.platform_version;
    text.remove_prefix(std::min(text.size(), text.find("CUDA ")));
    take_until(text, ' ');
    const std::uint32_t major = leading_number(take_until(text, '.'));
    return major * 100 + leading_number(text);
}

// PTX 7.0 came with CUDA 11.0, and both count in step, except that CUDA 12.6 brought no new PTX.
std::uint32_t cuda_version_for_ptx(std::string_view ptx) {
    const std::uint32_t major = leading_number(take_until(ptx, '.'));
    const std::uint32_t minor = leading_number(ptx);
    return (major + 4) * 100 + minor + (major == 8 && minor >= 6 ? 1 : 0);
}

std::uint32_t capability(const Identity& device) {
    return starts_with(device.architecture, "sm_") ? leading_number(device.architecture.substr(3)) : 0;
}

std::string nvidia_difference(const BlobInfo& blob, const Identity& device) {
    return first_of({differs("platform name", nvidia_platform, device.platform_name),
                     differs("address bits", blob.device.address_bits, device.address_bits)});
}

std::string cubin_rule(const BlobInfo& blob, const Identity& device) {
    const auto branch = [](const Identity& identity) {
        return decimal(leading_number(identity.driver_version));
    };
    return first_of({nvidia_difference(blob, device),
                     differs("architecture", blob.device.architecture, device.architecture),
                     differs("host system", blob.device.host_system, device.host_system),
                     blob.toolchain.empty()
                         ? differs("driver branch", branch(blob.device), branch(device))
                         : differs("CUDA release", blob.toolchain, decimal(cuda_version(device) / 100))});
}

std::string ptx_rule(const BlobInfo& blob, const Identity& device) {
    if (std::string difference = nvidia_difference(blob, device); !difference.empty())
        return difference;
    // Code for "sm_90a" runs on sm_90 alone.
    const bool portable = !blob.device.architecture.empty() && is_digit(blob.device.architecture.back());
    if (portable ? capability(blob.device) > capability(device)
                 : capability(blob.device) != capability(device))
        return differs("architecture", blob.device.architecture, device.architecture);
    if (blob.device.driver_version != device.driver_version &&
        cuda_version_for_ptx(blob.toolchain) > cuda_version(device))
        return cat({"it is PTX ", blob.toolchain, ", which is newer than this driver"});
    return {};
}

std::string amdgpu_rule(const BlobInfo& blob, const Identity& device) {
    if (device.platform_name != amd_platform)
        return differs("platform name", amd_platform, device.platform_name);
    if (!amd_target_fits(blob.device.name, device.name))
        return differs("target ID", blob.device.name, device.name);
    // "LC" marks the LLVM compiler; the others load HSAIL. 3212 is ROCm 4.0, the last without code object 4.
    if (!contains(device.driver_version, ",LC)") || leading_number(device.driver_version) <= 3212)
        return cat({"the driver ", device.driver_version, " takes no code object of version 4"});
    return differs("address bits", blob.device.address_bits, device.address_bits);
}

bool is_older(std::string_view version, std::string_view than) {
    while (!than.empty()) {
        const std::uint32_t mine = leading_number(take_until(version, '.'));
        const std::uint32_t other = leading_number(take_until(than, '.'));
        if (mine != other)
            return mine < other;
    }
    return false;
}

// A driver may skip what it does not know in a newer zebin. Linux and Windows number drivers differently.
std::string intel_gpu_rule(const BlobInfo& blob, const Identity& device) {
    // PoCL reports an IP version too.
    if (!starts_with(device.platform_name, "Intel(R) OpenCL"))
        return differs("platform name", blob.device.platform_name, device.platform_name);
    return first_of({differs("IP version", blob.device.architecture, device.architecture),
                     differs("address bits", blob.device.address_bits, device.address_bits),
                     differs("host system", blob.device.host_system, device.host_system),
                     is_older(device.driver_version, blob.toolchain)
                         ? cat({"it is from ocloc ", blob.toolchain, ", which is newer than this driver"})
                         : ""});
}

std::string spirv_rule(const BlobInfo& blob, const Identity& device) {
    if (!has_word(device.il_versions, "SPIR-V_" + blob.toolchain))
        return cat({"the device does not list SPIR-V ", blob.toolchain});
    if (version_number(device.version) < 120 && contains(blob.assumed_macros, "cl_khr_fp64=1"))
        return "it computes with doubles, and before OpenCL 1.2 a literal such as 0.5 may be a float";
    return differs("address bits", blob.device.address_bits, device.address_bits);
}

// The same compiler on the same kind of device defines the same macros, even those that no query tells.
bool same_compiler(const BlobInfo& blob, const Identity& device) {
    return blob.selector.empty() && blob.device.driver_version == device.driver_version &&
           blob.device.architecture == device.architecture && blob.device.extensions == device.extensions;
}

struct Rule {
    BlobFormat format;
    std::string_view name;
    Tier tier;
    std::string (*difference)(const BlobInfo&, const Identity&);
};

// Every match looser than the default is a row here. docs/matching.md gives the evidence for each.
constexpr std::array<Rule, 6> rules{{
    {BlobFormat::driver, "driver binary", Tier::machine_code, driver_rule},
    {BlobFormat::cubin, "cubin", Tier::machine_code, cubin_rule},
    {BlobFormat::ptx, "PTX", Tier::vendor_ir, ptx_rule},
    {BlobFormat::amdgpu, "AMD code object", Tier::machine_code, amdgpu_rule},
    {BlobFormat::intel_gpu, "Intel zebin", Tier::machine_code, intel_gpu_rule},
    {BlobFormat::spirv, "SPIR-V", Tier::il, spirv_rule},
}};

std::string unknown_rule(const BlobInfo& /*blob*/, const Identity& /*device*/) {
    return "a newer clembed made it";
}

Rule rule_for(BlobFormat format) {
    for (const Rule& rule : rules)
        if (rule.format == format)
            return rule;
    return {format, "unknown blob", Tier::il, unknown_rule};
}

} // namespace

Tier tier_of(BlobFormat format) {
    return rule_for(format).tier;
}

std::string_view format_name(BlobFormat format) {
    return rule_for(format).name;
}

std::string describe(const BlobInfo& blob) {
    return cat(
        {format_name(blob.format), " for ", blob.selector.empty() ? describe(blob.device) : blob.selector});
}

std::string exact_difference(const Identity& built, const Identity& device) {
    for (const IdentityField& field : identity_fields) {
        if (!field.exact || built.*field.member == device.*field.member)
            continue;
        std::string difference = field.member == &Identity::extensions
                                     ? extensions_difference(built, device)
                                     : differs(field.label, built.*field.member, device.*field.member);
        if (!difference.empty())
            return difference;
    }
    return {};
}

std::string device_difference(const BlobInfo& blob, const Identity& device) {
    std::string difference = rule_for(blob.format).difference(blob, device);
    if (difference.empty() && !same_compiler(blob, device))
        difference = macros_difference(blob.assumed_macros, device);
    return difference.empty()
               ? differs("injected options", blob.device.injected_options, device.injected_options)
               : difference;
}

} // namespace clembed::core
