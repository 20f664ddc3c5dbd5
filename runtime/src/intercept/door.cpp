// Which of several open doors decides.
//
// An INTERCEPT executable under `clembed run` has three, one behind the other. Only the innermost sees every
// call, so the others hand it their catalogs and pass each build on. A door finds one further in by asking
// for an extension function. Its name holds the release, since the layout of a Catalog may change; doors of
// different releases each serve their own.
#include "intercept/door.hpp"

namespace clembed::detail {
namespace {

constexpr const char* adopt_function = "clembed_adopt_catalog_" CLEMBED_VERSION;

} // namespace

Door::Door(const Next& next, Supply& supply, Adopt adopt)
    : next_(next), supply_(supply), adopt_(adopt), open_(environment("CLEMBED_INTERCEPT") != "0") {}

void* Door::extension_function(cl_platform_id platform, const char* name) {
    void* const function = next_.clGetExtensionFunctionAddressForPlatform(platform, name);
    const bool is_own =
        function == nullptr && open_ && name != nullptr && std::string_view(name) == adopt_function;
    return is_own ? reinterpret_cast<void*>(adopt_) : function;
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
    return false;
}

} // namespace clembed::detail
