// Which door handles a build, when a process has several.
//
// An INTERCEPT executable under `clembed run` has three: a call passes the executable's, then the preloaded
// library's, then the layer. Only the last, the innermost, is sure to see every call. So the others hand it
// their catalogs, and pass each build on.
//
// A door finds an inner one by asking for an extension function, which only doors provide. The function's
// name holds clembed's version, since the layout of a Catalog may change. So doors of different releases do
// not find each other, and each serves its own blobs.
#include "intercept/door.hpp"

#include "opencl/identify.hpp"

namespace clembed::detail {

const char* add_catalog_name() {
    return "clembed_adopt_catalog_" CLEMBED_VERSION;
}

bool interception_is_on() {
    return environment("CLEMBED_INTERCEPT") != "0";
}

bool compiling_is_forbidden() {
    return environment("CLEMBED_FORCE") == "embedded";
}

Door::Door(const Next& next, DoorStores& stores, Hooks hooks)
    : next_(next), stores_(stores), hooks_(hooks), enabled_(interception_is_on()) {}

void* Door::extension_function(cl_platform_id platform, const char* name) {
    void* const function = next_.clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!enabled_ || name == nullptr)
        return function;
    if (function != nullptr)
        return wrap_extension(name, function);
    return std::string_view(name) == add_catalog_name() ? reinterpret_cast<void*>(hooks_.add_catalog)
                                                        : nullptr;
}

// False if interception is off, if the program is not valid, or if there is an inner door. In the last case
// this hands the catalogs to that door.
bool Door::is_in_charge_of(cl_program program) {
    const Devices devices = enabled_ ? devices_of(next_, program) : Devices();
    if (devices.empty())
        return false;
    std::call_once(searched_for_inner_door_, [&] {
        cl_platform_id platform = platform_of(next_.api, devices[0]);
        add_to_inner_door_ = reinterpret_cast<AddCatalog>(
            next_.clGetExtensionFunctionAddressForPlatform(platform, add_catalog_name()));
    });
    if (add_to_inner_door_ == nullptr)
        return true;
    stores_.hand_over(add_to_inner_door_);
    return false;
}

void Door::warn_of_bypass(std::string_view reason) {
    reporter_.warn(cat({"programs are compiled, since some OpenCL calls do not pass clembed: ", reason}));
}

// It is checked at each build, since the process may have opened a library since the last one.
std::optional<std::string> Door::check_for_bypass() {
    std::optional<std::string> bypass =
        hooks_.find_bypass != nullptr ? hooks_.find_bypass(next_) : std::nullopt;
    if (bypass)
        warn_of_bypass(*bypass);
    return bypass;
}

} // namespace clembed::detail
