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

// Under OpenCL C 2.0 and later, clang's header for SPIR defines these macros, and those that start like them.
constexpr std::string_view spir_header_macros =
    "cl_khr_subgroup_ cl_khr_extended_bit_ops cl_khr_integer_dot_product cl_khr_kernel_clock "
    "cl_ext_float_atomics cl_ext_image_unorm_int_2_101010 __opencl_c_ext_ __opencl_c_integer_dot_product "
    "__opencl_c_kernel_clock";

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

// The macro of an extension or a feature that the device does not list.
std::string unlisted_macro(std::string_view name, const Identity& device, const BuildOptions& options) {
    const Quirks& quirks = quirks_of(device);
    const bool surely_before_2 = options.is_opencl_c_1() && options.versions().size() <= 1;
    if (quirks.uses_spir_header && !surely_before_2 && starts_with_any(name, spir_header_macros))
        return unknown();
    // Clang defines these three by the language version, whatever the device has.
    const bool defined_anyway =
        has_word("cl_khr_depth_images cl_khr_mipmap_image cl_khr_mipmap_image_writes", name) ||
        (quirks.defines_unlisted_extensions && starts_with(name, "cl_"));
    return defined_anyway ? unknown() : "";
}

std::string extension_macro(std::string_view name, const Identity& device, const BuildOptions& options) {
    if (!has_word(device.extensions, name))
        return unlisted_macro(name, device, options);
    return has_word(language_extensions, name) ? "1" : unknown();
}

std::string feature_macro(std::string_view name, const Identity& device, const BuildOptions& options) {
    if (version_number(device.version) < 300)
        return unknown();
    return has_word(device.features, name) ? "1" : unlisted_macro(name, device, options);
}

} // namespace

MacroValue device_macro(std::string_view name, const Identity& device, const BuildOptions& options) {
    for (const Vendor* vendor : vendors())
        if (vendor->macro != nullptr)
            if (std::optional<MacroValue> value = vendor->macro(name, device, options))
                return std::move(*value);
    const std::uint32_t version = version_number(device.version);
    if (name == "__OPENCL_VERSION__")
        return decimal(version);
    if (name == "__OPENCL_C_VERSION__")
        return options.versions().empty() ? default_language(device, version) : unknown();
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
        return feature_macro(name, device, options);
    if (starts_with(name, "cl_") && !starts_with(name, "cl_clang_"))
        return extension_macro(name, device, options);
    return name == "__APPLE__" && device.host_system != "macos" ? "" : unknown();
}

Mismatch macros_mismatch(const BlobInfo& blob, const Identity& device) {
    if (blob.assumed_macros.empty())
        return std::nullopt;
    const BuildOptions options(blob.options);
    for (std::string_view values : blob.assumed_macros) {
        const std::string_view name = take_until(values, '=');
        const MacroValue here = device_macro(name, device, options);
        if (here == unknown_value || values == unknown_value)
            return because(Reason::Kind::macro_unknown, name);
        if (values.empty() ? !here.empty() : !has_word(values, here))
            return because(Reason::Kind::macro_value, name, values.empty() ? "undefined" : values,
                           here.empty() ? "undefined" : std::string_view(here));
    }
    return std::nullopt;
}

} // namespace clembed::core
