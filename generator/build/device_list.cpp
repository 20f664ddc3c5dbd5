#include "build/device_list.hpp"

#include "targets/driver/driver_backend.hpp"
#include "targets/targets.hpp"

#include <algorithm>
#include <functional>

namespace clembed::generator {
namespace {

constexpr std::string_view device_list_tag = "clembed-devices";

} // namespace

std::string encode_device_list(const std::vector<Identity>& devices, const Strings& driver_files) {
    Writer out;
    out.string(device_list_tag).number(devices.size());
    for (const Identity& device : devices)
        out.string(encode(device));
    // A distribution can patch a driver's compiler and leave its version strings alone.
    for (const std::string& file : driver_files) {
        std::error_code gone;
        const auto changed = fs::last_write_time(fs::u8path(file), gone).time_since_epoch().count();
        out.string(file)
            .number(fs::file_size(fs::u8path(file), gone))
            .number(static_cast<std::uint64_t>(changed));
    }
    return out.bytes();
}

std::vector<Identity> read_device_list(const fs::path& path) {
    const std::string bytes = read_file(path);
    if (!starts_with(bytes, Writer().string(device_list_tag).bytes()))
        refuse({path.u8string(), " was not written by `clembed probe`"});
    Reader in(bytes);
    in.string();
    std::vector<Identity> devices;
    for (std::size_t left = in.count(); left > 0; --left)
        devices.push_back(decode_identity(in.string()));
    return devices;
}

std::vector<Selector> parse_selectors(const Strings& texts) {
    std::vector<Selector> selectors;
    for (const std::string& text : texts) {
        const Selector selector = parse_selector(text);
        if (std::none_of(selectors.begin(), selectors.end(), [&](const Selector& earlier) {
                return earlier.kind == selector.kind && earlier.argument == selector.argument;
            }))
            selectors.push_back(selector);
    }
    if (contains(texts, "none") && selectors.size() > 1)
        refuse({"the selector none cannot stand beside others: ", join(texts, " ")});
    return contains(texts, "none") ? std::vector<Selector>() : selectors;
}

bool needs_drivers(const std::vector<Selector>& selectors) {
    return !std::all_of(selectors.begin(), selectors.end(), std::mem_fn(&Selector::is_offline));
}

Backends select_backends(const std::vector<Selector>& selectors, const std::vector<Identity>& devices,
                         const BackendContext& context) {
    Backends backends;
    for (const Identity& device : devices)
        if (std::any_of(selectors.begin(), selectors.end(), [&](const Selector& selector) {
                return !selector.is_offline() && matches(selector, device);
            }))
            backends.push_back(make_driver_backend(device, context.time_limit));
    for (const Selector& selector : selectors)
        if (selector.is_offline())
            for (const Selector& member : offline_members(selector))
                backends.push_back(make_offline_backend(member, context));
    return backends;
}

} // namespace clembed::generator
