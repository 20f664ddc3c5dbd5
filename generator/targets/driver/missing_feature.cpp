#include "targets/driver/missing_feature.hpp"

#include <array>

namespace clembed::generator {
namespace {

struct Feature {
    const char* name;
    const char* capability; ///< An extension, or a word of Identity::features.
    const char* signs;      ///< How compilers name it, between |.
};

constexpr std::array<Feature, 4> optional_features{{
    {"doubles", "cl_khr_fp64", "fp64|'double|double precision"},
    {"halfs", "cl_khr_fp16", "fp16|'half|half precision|'__private half"},
    {"images", "images", "images|image1d|image2d|image3d|sampler_t|_image"},
    {"writes to 3D images", "cl_khr_3d_image_writes", "3d_image_writes"},
}};

// Later errors are often the first one's echo. The file's name says nothing about the cause.
std::string_view first_error(std::string_view log) {
    log.remove_prefix(std::min(log.size(), log.find("error:")));
    return take_until(log, '\n');
}

} // namespace

std::string missing_feature(const Identity& device, std::string_view options, std::string_view build_log) {
    const std::string_view error = first_error(build_log);
    for (const Feature& feature : optional_features) {
        if (has_word(device.extensions, feature.capability) || has_word(device.features, feature.capability))
            continue;
        for (const std::string& sign : split(feature.signs, '|'))
            if (contains(error, sign))
                return feature.name;
    }
    // An OpenCL 3.0 device takes CL3.0 whatever its language version says, but need not take CL2.0.
    for (const std::string& option : split(options, ' ')) {
        const std::uint32_t wanted = starts_with(option, "-cl-std=CL") ? version_number(option) : 0;
        if (wanted > version_number(device.language_version) && wanted != version_number(device.version) &&
            wanted <= 300 && (error.empty() || contains(error, "cl-std") || contains(error, "version")))
            return "OpenCL C " + option.substr(option.find("CL") + 2);
    }
    return {};
}

} // namespace clembed::generator
