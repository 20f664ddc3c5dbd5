// Which of several open doors decides.
//
// An INTERCEPT executable under `clembed run` has three, one behind the other. Only the innermost sees every
// call, so the others hand it their catalogs and pass each build on. A door finds one further in by asking
// for an extension function. Its name holds the release, since the layout of a Catalog may change; doors of
// different releases each serve their own.
#include "intercept/door.hpp"

#include "intercept/bypass.hpp"
#include "intercept/loader.hpp"

namespace clembed::detail {
namespace {

constexpr const char* adopt_function = "clembed_adopt_catalog_" CLEMBED_VERSION;

} // namespace

bool interception_is_on() {
    return environment("CLEMBED_INTERCEPT") != "0";
}

bool compiling_is_forbidden() {
    return environment("CLEMBED_FORCE") == "embedded";
}

Door::Door(const Next& next, Supply& supply, Adopt adopt, FindBypass bypass)
    : next_(next), supply_(supply), adopt_(adopt), find_bypass_(bypass), open_(interception_is_on()) {}

void* Door::extension_function(cl_platform_id platform, const char* name) {
    void* const function = next_.clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!open_ || name == nullptr)
        return function;
    if (function != nullptr)
        return wrap_extension(name, function);
    return std::string_view(name) == adopt_function ? reinterpret_cast<void*>(adopt_) : nullptr;
}

bool Door::decides(cl_program program) {
    const Devices devices = open_ ? devices_of(next_, program) : Devices();
    if (devices.empty())
        return false;
    std::call_once(looked_further_in_, [&] {
        cl_platform_id platform = nullptr;
        next_.api.clGetDeviceInfo(devices[0], CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, nullptr);
        further_in_ =
            reinterpret_cast<Adopt>(next_.clGetExtensionFunctionAddressForPlatform(platform, adopt_function));
    });
    if (further_in_ == nullptr)
        return true;
    supply_.hand_over(further_in_);
    has_handed_over_ = true;
    return false;
}

void Door::warn_of_bypass(std::string_view reason) {
    reporter_.warn(cat({"programs are compiled, since some OpenCL calls do not pass clembed: ", reason}));
}

bool Door::warn_if_out_of_reach(bool was_called) noexcept {
    return !has_handed_over_ && reporter_.guarded([&] {
        std::optional<std::string> reason = find_bypass_(next_);
        if (!reason && !was_called && !anything_links_opencl())
            reason = "the application opens OpenCL itself. Start it with `clembed run --pack`";
        if (!reason || !a_driver_is_loaded())
            return false;
        warn_of_bypass(*reason);
        return true;
    });
}

} // namespace clembed::detail
