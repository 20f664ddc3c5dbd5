#include "core/select/device_macros.hpp"

#include "core/vendors/vendors.hpp"

namespace clembed::core {
namespace {

// Only an extension that changes the language must have a macro, and compilers differ over the newer ones.
// These have theirs wherever they are listed.
constexpr std::string_view language_extensions =
    "cl_khr_fp64 cl_khr_fp16 cl_khr_byte_addressable_store cl_khr_3d_image_writes cl_khr_int64_base_atomics "
    "cl_khr_int64_extended_atomics cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics cl_amd_media_ops cl_amd_media_ops2 "
    "cl_intel_subgroups cl_intel_subgroups_short";

std::string flag(bool defined) {
    return defined ? "1" : "";
}

std::string unknown() {
    return std::string(unknown_value);
}

// Without -cl-std a device should take its highest OpenCL C 1.x, but NVIDIA and PoCL take 3.0. So a device of
// OpenCL 3.0 counts only if its driver has been seen to keep the rule.
std::string default_language(const Identity& device, std::uint32_t version) {
    const bool keeps_rule = starts_with(device.platform_name, "Intel(R) OpenCL") ||
                            device.platform_name == "rusticl" ||
                            (version < 300 && device.platform_name != pocl_platform);
    return version >= 120 && keeps_rule ? "120" : unknown();
}

std::string extension_macro(std::string_view name, const Identity& device) {
    if (has_word(device.extensions, name))
        return has_word(language_extensions, name) ? "1" : unknown();
    // Clang defines these by the language version, and two drivers leave all of clang's on.
    const bool defined_anyway =
        has_word("cl_khr_depth_images cl_khr_mipmap_image cl_khr_mipmap_image_writes", name) ||
        has_word("Clover Oclgrind", device.platform_name);
    return defined_anyway ? unknown() : "";
}

std::string amd_macro(std::string_view name, const Identity& device) {
    if (device.vendor_id != amd_vendor_id)
        return {};
    if (device.platform_name != amd_platform || !contains(device.driver_version, ",LC)"))
        return unknown();
    std::string_view target = device.name;
    if (starts_with(name, "__gfx"))
        return flag(name == cat({"__", take_until(target, ':'), "__"}));
    return has_word("__AMD__ __AMDGCN__ __AMDGPU__", name) ? "1" : unknown();
}

} // namespace

std::string device_macro(std::string_view name, const Identity& device) {
    const std::uint32_t version = version_number(device.version);
    if (name == "__OPENCL_VERSION__")
        return decimal(version);
    if (name == "__OPENCL_C_VERSION__")
        return default_language(device, version);
    if (starts_with(name, "CL_VERSION_")) {
        const std::uint32_t named = version_number(replace_all(name, "_", "."));
        return named != 0 && named <= version ? decimal(named) : unknown();
    }
    if (name == "__IMAGE_SUPPORT__")
        return flag(has_word(device.features, "images"));
    if (name == "__ENDIAN_LITTLE__")
        return flag(has_word(device.features, "little-endian"));
    if (name == "__EMBEDDED_PROFILE__")
        return flag(has_word(device.features, "embedded-profile"));
    if (starts_with(name, "__opencl_c_"))
        return version >= 300 ? flag(has_word(device.features, name)) : unknown();
    if (starts_with(name, "cl_") && !starts_with(name, "cl_clang_"))
        return extension_macro(name, device);
    if (starts_with(name, "__AMD") || starts_with(name, "__gfx"))
        return amd_macro(name, device);
    if ((starts_with(name, "__NV") && device.vendor_id != nvidia_vendor_id) ||
        (name == "__APPLE__" && device.host_system != "macos"))
        return {};
    return unknown();
}

std::string macros_difference(const Strings& assumed, const Identity& device) {
    for (std::string_view values : assumed) {
        const std::string_view name = take_until(values, '=');
        const std::string here = device_macro(name, device);
        if (here == unknown_value || values == unknown_value)
            return cat(
                {"its text depends on ", name, ", and no query tells that the value here is the same"});
        if (values.empty() ? !here.empty() : !has_word(values, here))
            return cat({"it takes ", name, " to be ", values.empty() ? "undefined" : values,
                        ", and here it is ", here.empty() ? "undefined" : here});
    }
    return {};
}

} // namespace clembed::core
