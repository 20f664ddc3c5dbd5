// The C functions for several devices, for text made at run time, and for linking.
#include "c/handles.hpp"

using namespace clembed;
using detail::hand_out;
using detail::options_of;
using detail::require_argument;

namespace {

std::vector<cl_device_id> device_list(const cl_device_id* devices, size_t count) {
    require_argument(devices, "devices");
    return {devices, devices + count};
}

// As clCreateProgramWithSource reads them: a string without a length, or of length 0, ends with a zero.
std::vector<std::string_view> string_list(const char* const* strings, const size_t* lengths, size_t count) {
    require_argument(strings, "strings");
    std::vector<std::string_view> parts;
    for (size_t i = 0; i < count; ++i) {
        require_argument(strings[i], "strings");
        const bool sized = lengths != nullptr && lengths[i] != 0;
        parts.push_back(sized ? std::string_view(strings[i], lengths[i]) : std::string_view(strings[i]));
    }
    return parts;
}

} // namespace

cl_int clembed_load_for_devices(const clembed_bundle* bundle, cl_context context, const cl_device_id* devices,
                                size_t device_count, const clembed_options* options,
                                clembed_program** program, clembed_error** error) {
    return hand_out(program, error, [&] {
        require_argument(bundle, "bundle");
        return load(*static_cast<const Bundle*>(bundle), context, device_list(devices, device_count),
                    options_of(options));
    });
}

cl_int clembed_build_for_devices(const clembed_catalog* catalog, const char* const* strings,
                                 const size_t* lengths, size_t string_count, cl_context context,
                                 const cl_device_id* devices, size_t device_count,
                                 const clembed_options* options, clembed_program** program,
                                 clembed_error** error) {
    return hand_out(program, error, [&] {
        require_argument(catalog, "catalog");
        return build(*static_cast<const Catalog*>(catalog), string_list(strings, lengths, string_count),
                     context, device_list(devices, device_count), options_of(options));
    });
}

cl_int clembed_build(const clembed_catalog* catalog, const char* const* strings, const size_t* lengths,
                     size_t string_count, cl_context context, cl_device_id device,
                     const clembed_options* options, clembed_program** program, clembed_error** error) {
    return clembed_build_for_devices(catalog, strings, lengths, string_count, context, &device, 1, options,
                                     program, error);
}

cl_int clembed_link(const char* source, const clembed_bundle* const* libraries, size_t library_count,
                    cl_context context, cl_device_id device, const clembed_options* options,
                    clembed_program** program, clembed_error** error) {
    return hand_out(program, error, [&] {
        require_argument(source, "source");
        Libraries bundles;
        for (std::size_t i = 0; i < library_count; ++i) {
            require_argument(libraries != nullptr ? libraries[i] : nullptr, "libraries");
            bundles.emplace_back(*static_cast<const Bundle*>(libraries[i]));
        }
        return clembed::link(source, bundles, context, device, options_of(options));
    });
}
