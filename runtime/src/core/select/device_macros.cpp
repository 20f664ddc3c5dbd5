#include "core/select/device_macros.hpp"

#include "core/vendors/vendors.hpp"

namespace clembed::core {
namespace {

// Every compiler defines the macro of these extensions if the device lists them. For other extensions, some
// compilers do and some do not.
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

std::string default_language(const Identity& device, std::uint32_t version) {
    const DefaultsTo12 habit = quirks_of(device).defaults_to_1_2;
    const bool known =
        habit == DefaultsTo12::always || (habit == DefaultsTo12::before_opencl_3 && version < 300);
    return version >= 120 && known ? "120" : unknown();
}

std::string extension_macro(std::string_view name, const Identity& device) {
    if (has_word(device.extensions, name))
        return has_word(language_extensions, name) ? "1" : unknown();
    // Clang defines these three by the language version, whatever the device has.
    const bool defined_anyway =
        has_word("cl_khr_depth_images cl_khr_mipmap_image cl_khr_mipmap_image_writes", name) ||
        quirks_of(device).defines_unlisted_extensions;
    return defined_anyway ? unknown() : "";
}

} // namespace

MacroValue device_macro(std::string_view name, const Identity& device) {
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
    for (const Vendor* vendor : vendors())
        if (vendor->macro != nullptr)
            if (std::optional<MacroValue> value = vendor->macro(name, device))
                return std::move(*value);
    return name == "__APPLE__" && device.host_system != "macos" ? "" : unknown();
}

Mismatch macros_mismatch(const Strings& assumed, const Identity& device) {
    for (std::string_view values : assumed) {
        const std::string_view name = take_until(values, '=');
        const MacroValue here = device_macro(name, device);
        if (here == unknown_value || values == unknown_value)
            return because(Reason::Kind::macro_unknown, name);
        if (values.empty() ? !here.empty() : !has_word(values, here))
            return because(Reason::Kind::macro_value, name, values.empty() ? "undefined" : values,
                           here.empty() ? "undefined" : std::string_view(here));
    }
    return std::nullopt;
}

} // namespace clembed::core
