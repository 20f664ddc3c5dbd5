// Everything about a device, its driver and its host that decides whether a blob fits.
#pragma once

#include <array>
#include <string>

namespace clembed::core {

/// The label of Identity::platform_name in messages.
inline constexpr const char* platform_field = "platform name";

struct Identity {
    std::string platform_name;
    std::string platform_version;
    std::string vendor;
    std::string vendor_id; ///< As "0x000010de".
    std::string name;
    std::string version;
    std::string driver_version;
    std::string architecture; ///< From Vendor::identify, as "sm_90" or "0x03000000"; else empty.
    std::string address_bits;
    std::string host_architecture;
    std::string extensions;       ///< Space-separated, as the driver lists them.
    std::string injected_options; ///< Environment variables that change what this driver compiles.
    std::string type;             ///< "gpu", "cpu", "accelerator" or "custom".
    std::string host_system;
    std::string language_version; ///< CL_DEVICE_OPENCL_C_VERSION.
    std::string il_versions;      ///< As "SPIR-V_1.0 SPIR-V_1.1".
    /// Space-separated: "compiler", "linker", "images", "little-endian", "embedded-profile",
    /// "uniform-groups-only", and the feature macros of OpenCL C 3.0.
    std::string features;
    std::string pci_id; ///< As "9a49". Only for a GPU whose driver reports too coarse an architecture.
};

struct IdentityField {
    const char* label;
    std::string Identity::*member;
    bool exact; ///< Whether it must be equal for a driver's own binary to fit.
};

/// Containers store the fields in this order.
inline constexpr std::array<IdentityField, 18> identity_fields{{
    {platform_field, &Identity::platform_name, true},
    {"platform version", &Identity::platform_version, true},
    {"vendor", &Identity::vendor, true},
    {"vendor ID", &Identity::vendor_id, false}, // PoCL adds each device's index to it.
    {"device name", &Identity::name, true},
    {"device version", &Identity::version, true},
    {"driver version", &Identity::driver_version, true},
    {"architecture", &Identity::architecture, true},
    {"address bits", &Identity::address_bits, true},
    {"host architecture", &Identity::host_architecture, true},
    {"extensions", &Identity::extensions, true},
    {"injected options", &Identity::injected_options, true},
    {"type", &Identity::type, false},
    {"host system", &Identity::host_system, false},
    {"language version", &Identity::language_version, false},
    {"IL versions", &Identity::il_versions, false},
    {"features", &Identity::features, false},
    {"PCI ID", &Identity::pci_id, false},
}};

/// Identity::host_system and Identity::host_architecture for this process.
const char* this_system();
const char* this_architecture();

/// `"<device name>" (<platform name> <driver version>)`.
std::string describe(const Identity& device);

} // namespace clembed::core
