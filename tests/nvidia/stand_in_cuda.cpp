// The few functions of libcuda that the generator calls, for a machine without NVIDIA's driver. It has one
// sm_90 device. Its "cubin" is the PTX, after a line that tells how the linker was set up, and the fault ICD
// loads that. CLEMBED_STAND_IN_FAIL names a function that fails.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>

namespace {

// Values of the CUDA driver API.
constexpr int invalid_value = 1;
constexpr int invalid_context = 201;
constexpr int invalid_ptx = 218;
constexpr int capability_major = 75;
constexpr int input_ptx = 1;
enum Option { registers = 0, error_log = 5, error_log_size = 6, level = 7, target = 9, line_info = 13 };

// The GPUs that it knows, and the version of PTX that brought each.
const std::map<std::uintptr_t, double> first_versions{{50, 4.0}, {52, 4.1}, {61, 5.0}, {70, 6.0},
                                                      {75, 6.3}, {80, 7.0}, {90, 7.8}, {120, 8.7}};

struct Link {
    std::map<int, std::uintptr_t> options;
    std::string cubin;

    int refuse(const char* message) {
        std::snprintf(reinterpret_cast<char*>(options.at(error_log)), options.at(error_log_size), "%s",
                      message);
        return invalid_ptx;
    }
};

int context = 0;
void* current_context = nullptr;

int status_of(const char* function) {
    const char* failing = std::getenv("CLEMBED_STAND_IN_FAIL");
    return failing != nullptr && std::strcmp(failing, function) == 0 ? invalid_value : 0;
}

double number_after(const char* ptx, const char* directive) {
    return std::strtod(std::strstr(ptx, directive) + std::strlen(directive), nullptr);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int cuInit(unsigned /*flags*/) {
    return status_of("cuInit");
}

int cuDeviceGetCount(int* count) {
    *count = 1;
    return 0;
}

int cuDeviceGet(int* device, int ordinal) {
    *device = ordinal;
    return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int /*device*/) {
    *value = attribute == capability_major ? 9 : 0;
    return 0;
}

int cuDevicePrimaryCtxRetain(void** retained, int /*device*/) {
    *retained = &context;
    return 0;
}

int cuCtxSetCurrent(void* chosen) {
    current_context = chosen;
    return 0;
}

int cuLinkCreate_v2(unsigned count, const int* keys, void* const* values, Link** link) {
    if (current_context != &context)
        return invalid_context;
    std::map<int, std::uintptr_t> options{{target, 90}};
    for (unsigned i = 0; i < count; ++i)
        options[keys[i]] = reinterpret_cast<std::uintptr_t>(values[i]);
    if (first_versions.count(options[target]) == 0)
        return invalid_value;
    *link = new Link{options, {}};
    return 0;
}

int cuLinkAddData_v2(Link* link, int type, const char* ptx, std::size_t size, const char* /*name*/,
                     unsigned /*count*/, const int* /*keys*/, void* const* /*values*/) {
    if (type != input_ptx || std::strlen(ptx) + 1 != size)
        return invalid_value;
    const auto capability = static_cast<std::uintptr_t>(number_after(ptx, "\n.target sm_"));
    const double version = number_after(ptx, ".version ");
    if (capability > link->options[target] || first_versions.count(capability) == 0 ||
        version < first_versions.at(capability) || version > 9.0)
        return link->refuse("the target or the version is wrong");
    if (std::strstr(ptx, "redux") != nullptr && capability < 80)
        return link->refuse("redux needs sm_80");

    link->cubin = "cubin for sm_" + std::to_string(link->options[target]);
    for (const auto& [key, name] :
         {std::pair{registers, "registers"}, {level, "level"}, {line_info, "lines"}})
        if (link->options.count(key) != 0)
            link->cubin.append(" ").append(name).append("=").append(std::to_string(link->options[key]));
    link->cubin.append("\n").append(ptx);
    return 0;
}

int cuLinkComplete(Link* link, void** cubin, std::size_t* size) {
    *cubin = link->cubin.data();
    *size = link->cubin.size();
    return status_of("cuLinkComplete");
}

int cuLinkDestroy(Link* link) {
    link->cubin.assign(link->cubin.size(), '?');
    delete link;
    return 0;
}
}
// NOLINTEND(readability-identifier-naming)
