#include "backends/clang/readings.hpp"

#include "core/select/device_macros.hpp"
#include "core/text/lexer.hpp"

#include <algorithm>
#include <exception>

namespace clembed::generator {
namespace {

constexpr std::string_view version_assumption = "__OPENCL_VERSION__=";

struct Meaning {
    Reading reading;
    /// The preprocessed tokens, and every assumption but the OpenCL version. Readings share a blob if this is
    /// equal.
    std::string code;
};

// Preprocesses the units for one sample. The result assumes only the macros that are used outside skipped
// branches.
Meaning meaning_of(const std::vector<Compilation>& units, const Identity& sample, Reading reading,
                   const Preprocess& preprocess) {
    std::string code;
    Names assumed;
    for (const Compilation& unit : units) {
        std::string preprocessed;
        try {
            preprocessed = preprocess({with_region_marks(unit), unit.options}, reading);
        } catch (const Error&) {
            preprocess(unit, reading); // Without the marks, the error has the user's own line numbers.
            throw;
        }
        const LiveRegions live = take_region_marks(preprocessed);
        for (std::string& assumption : assume(consulted_macros(unit, &live), unit.options, sample))
            assumed.insert(std::move(assumption));
        for (const Token& token : tokenize(preprocessed, unit.options.language()))
            code.append(token.text).append(" ");
    }
    reading.assumed.assign(assumed.begin(), assumed.end());
    require_provable(reading.assumed);
    for (const std::string& assumption : assumed)
        code += starts_with(assumption, version_assumption) ? version_assumption : assumption;
    return {std::move(reading), std::move(code)};
}

void add_version(Strings& assumed, const Strings& other) {
    for (std::size_t i = 0; i < assumed.size(); ++i) {
        if (!starts_with(assumed[i], version_assumption))
            continue;
        const std::string version = other[i].substr(version_assumption.size());
        if (!contains(assumed[i], version))
            assumed[i] += " " + version;
    }
}

} // namespace

std::string prelude_for(const Strings& assumed) {
    std::string prelude;
    for (std::string_view value : assumed) {
        const std::string_view name = take_until(value, '=');
        if (value != unknown_value)
            prelude +=
                cat({"#undef ", name, "\n", value.empty() ? "" : cat({"#define ", name, " ", value, "\n"})});
    }
    // Drivers define __OPENCL_VERSION__, and clang does not. The default serves a text that only tests it
    // with #ifdef.
    return prelude + "#ifndef __OPENCL_VERSION__\n#define __OPENCL_VERSION__ 120\n#endif\n";
}

std::vector<Reading> find_readings(const std::vector<Compilation>& units,
                                   const std::vector<Identity>& samples, const Preprocess& preprocess,
                                   std::vector<std::exception_ptr>& failures) {
    if (assumed_macros(units, samples.front()).empty())
        return {{{}, prelude_for({})}};

    std::set<Strings> tried;
    std::vector<Reading> readings;
    Strings codes;
    for (const Identity& sample : samples) {
        const Strings named = assumed_macros(units, sample);
        if (!tried.insert(named).second)
            continue;
        try {
            const bool doubles = has_word(sample.extensions, "cl_khr_fp64");
            Meaning meaning = meaning_of(units, sample, {{}, prelude_for(named), doubles}, preprocess);
            const auto same = std::find(codes.begin(), codes.end(), meaning.code);
            if (same != codes.end()) {
                add_version(readings[static_cast<std::size_t>(same - codes.begin())].assumed,
                            meaning.reading.assumed);
                continue;
            }
            readings.push_back(std::move(meaning.reading));
            codes.push_back(std::move(meaning.code));
        } catch (const Error&) {
            failures.push_back(std::current_exception());
        }
    }
    if (readings.empty())
        std::rethrow_exception(failures.front());
    return readings;
}

Identity sample_device(Identity device, std::string_view version, std::string_view more_extensions) {
    device.version = cat({"OpenCL ", version});
    device.extensions = cat({"cl_khr_byte_addressable_store cl_khr_3d_image_writes "
                             "cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
                             "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics "
                             "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics ",
                             more_extensions});
    device.features += " images little-endian __opencl_c_images __opencl_c_3d_image_writes";
    if (has_word(more_extensions, "cl_khr_fp64"))
        device.features += " __opencl_c_fp64";
    return device;
}

} // namespace clembed::generator
