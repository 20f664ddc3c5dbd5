#include "opencl/identify.hpp"

#include "core/support/strings.hpp"
#include "core/vendors/vendors.hpp"
#include "os/environment.hpp"
#include "os/locks.hpp"

#include <CL/cl_ext.h>

namespace clembed::detail {
namespace {

// The headers hide these from code for OpenCL 1.2.
constexpr cl_device_info non_uniform_work_group_support = 0x1065;
constexpr cl_device_info opencl_c_features = 0x106F;

constexpr std::pair<std::string Identity::*, cl_device_info> device_strings[] = {
    {&Identity::vendor, CL_DEVICE_VENDOR},         {&Identity::name, CL_DEVICE_NAME},
    {&Identity::version, CL_DEVICE_VERSION},       {&Identity::driver_version, CL_DRIVER_VERSION},
    {&Identity::extensions, CL_DEVICE_EXTENSIONS}, {&Identity::language_version, CL_DEVICE_OPENCL_C_VERSION},
};

// A driver may not know a query that came after OpenCL 1.0, whatever its version or extensions promise. That
// gives an empty value. Any other failure is an error, since a wrong identity would select the wrong FOR
// clauses.
void check_query(cl_device_info name, cl_int status) {
    const bool unknown = status == CL_INVALID_VALUE && name > CL_DEVICE_PLATFORM;
    check("clGetDeviceInfo", unknown ? CL_SUCCESS : status);
}

template <typename Value>
Value device_value(const Api& api, cl_device_id device, cl_device_info name) {
    Value value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    check_query(name, api.clGetDeviceInfo(device, name, sizeof value, &value, nullptr));
    return value;
}

std::string device_string(const Api& api, cl_device_id device, cl_device_info name) {
    std::string value;
    check_query(name, query_string(value, api.clGetDeviceInfo, device, name));
    return value;
}

std::string platform_string(const Api& api, cl_platform_id platform, cl_platform_info name) {
    std::string value;
    check("clGetPlatformInfo", query_string(value, api.clGetPlatformInfo, platform, name));
    return value;
}

const char* type_of(const Api& api, cl_device_id device) {
    const auto type = device_value<cl_device_type>(api, device, CL_DEVICE_TYPE);
    // Oclgrind claims every type.
    if ((type & CL_DEVICE_TYPE_CPU) != 0)
        return "cpu";
    if ((type & CL_DEVICE_TYPE_GPU) != 0)
        return "gpu";
    return (type & CL_DEVICE_TYPE_ACCELERATOR) != 0 ? "accelerator" : "custom";
}

void ask_vendors_queries(const Api& api, cl_device_id device, Identity& identity) {
    const auto query = [&](std::uint32_t name) { return device_value<cl_uint>(api, device, name); };
    for (const Vendor* vendor : vendors())
        if (vendor->identify != nullptr && identity.architecture.empty())
            vendor->identify(identity, query);
}

// `NAME=value` for each of the driver's injecting variables that is set.
std::string injected_options(const Identity& device) {
    Strings found;
    for (const std::string& name : split(quirks_of(device).injecting_variables, ' '))
        if (const std::string value = driver_environment(name.c_str()); !value.empty())
            found.push_back(cat({name, "=", value}));
    return join(found, " ");
}

std::string features_of(const Api& api, cl_device_id device, const Identity& identity) {
    std::string features;
    const auto add = [&](bool present, std::string_view name) {
        if (present)
            features.append(features.empty() ? "" : " ").append(name);
    };
    add(device_value<cl_bool>(api, device, CL_DEVICE_COMPILER_AVAILABLE) != 0, "compiler");
    add(device_value<cl_bool>(api, device, CL_DEVICE_LINKER_AVAILABLE) != 0, "linker");
    add(device_value<cl_bool>(api, device, CL_DEVICE_IMAGE_SUPPORT) != 0, "images");
    add(device_value<cl_bool>(api, device, CL_DEVICE_ENDIAN_LITTLE) != 0, "little-endian");
    add(device_string(api, device, CL_DEVICE_PROFILE) == "EMBEDDED_PROFILE", "embedded-profile");
    if (version_number(identity.version) >= 300) {
        add(device_value<cl_bool>(api, device, non_uniform_work_group_support) == 0, "uniform-groups-only");
        // An array of cl_name_version: a 4-byte version and a 64-byte name.
        const std::string list = device_string(api, device, opencl_c_features);
        for (std::size_t name = 4; name < list.size(); name += 68)
            add(true, list.c_str() + name);
    }
    return features;
}

} // namespace

cl_platform_id platform_of(const Api& api, cl_device_id device) {
    return device_value<cl_platform_id>(api, device, CL_DEVICE_PLATFORM);
}

Identity identify(const Api& api, cl_device_id device) {
    // Clover builds its list of extensions at the first query, with no lock. Two threads at once would
    // corrupt it for good.
    static ForkSafeMutex querying;
    const auto lock = querying.lock();

    Identity identity;
    cl_platform_id platform = platform_of(api, device);
    identity.platform_name = platform_string(api, platform, CL_PLATFORM_NAME);
    identity.platform_version = platform_string(api, platform, CL_PLATFORM_VERSION);
    for (const auto& [member, name] : device_strings)
        identity.*member = device_string(api, device, name);
    identity.vendor_id = cat({"0x", hexadecimal(device_value<cl_uint>(api, device, CL_DEVICE_VENDOR_ID), 8)});
    identity.address_bits = decimal(device_value<cl_uint>(api, device, CL_DEVICE_ADDRESS_BITS));
    identity.host_architecture = this_architecture();
    identity.injected_options = injected_options(identity);
    identity.type = type_of(api, device);
    ask_vendors_queries(api, device, identity);
    identity.host_system = this_system();
    if (version_number(identity.version) >= 210 || has_word(identity.extensions, "cl_khr_il_program"))
        identity.il_versions = device_string(api, device, CL_DEVICE_IL_VERSION_KHR);
    identity.features = features_of(api, device, identity);
    return identity;
}

} // namespace clembed::detail
