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

#include "intercept/bypass.hpp"
#include "intercept/loader.hpp"
#include "opencl/identify.hpp"

namespace clembed::detail {
namespace {

constexpr const char* add_catalog_name = "clembed_adopt_catalog_" CLEMBED_VERSION;

} // namespace

bool interception_is_on() {
    return environment("CLEMBED_INTERCEPT") != "0";
}

bool compiling_is_forbidden() {
    return environment("CLEMBED_FORCE") == "embedded";
}

Door::Door(const Next& next, DoorStores& stores, AddCatalog add_catalog, FindBypass bypass)
    : next_(next), stores_(stores), add_catalog_(add_catalog), find_bypass_(bypass),
      enabled_(interception_is_on()) {}

void* Door::extension_function(cl_platform_id platform, const char* name) {
    void* const function = next_.clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!enabled_ || name == nullptr)
        return function;
    if (function != nullptr)
        return wrap_extension(name, function);
    return std::string_view(name) == add_catalog_name ? reinterpret_cast<void*>(add_catalog_) : nullptr;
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
            next_.clGetExtensionFunctionAddressForPlatform(platform, add_catalog_name));
    });
    if (add_to_inner_door_ == nullptr)
        return true;
    stores_.hand_over(add_to_inner_door_);
    return false;
}

void Door::warn_of_bypass(std::string_view reason) {
    reporter_.warn(cat({"programs are compiled, since some OpenCL calls do not pass clembed: ", reason}));
}

bool Door::warn_if_out_of_reach(bool was_called) noexcept {
    return add_to_inner_door_ == nullptr && reporter_.guarded([&] {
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
