#include "commands/flags.hpp"
#include "worker/device_list.hpp"

#include <algorithm>
#include <iostream>

namespace clembed::generator {
namespace {

// The first selector that picks this device alone.
std::string selector_for(const Identity& device, const std::vector<Identity>& all) {
    std::string by_name = cat({"name:", trim(device.name)});
    for (const std::string& text : {by_name, "platform:" + device.platform_name, "vendor:" + device.vendor}) {
        const auto selects = [&](const Identity& other) { return matches(parse_selector(text), other); };
        if (!ends_with(text, ":") && std::count_if(all.begin(), all.end(), selects) == 1)
            return text;
    }
    return by_name;
}

} // namespace

int run_devices(const Invocation& invocation) {
    BackendContext context;
    po::options_description flags = make_flags();
    add_process_flags(flags, context);
    if (!parse_flags(invocation, flags))
        return 0;

    std::vector<Identity> devices;
    for (const LocalDevice& device : usable_devices(list_devices(context.time_limit)))
        devices.push_back(device.identity);
    if (devices.empty())
        std::cout << "This machine has no OpenCL device.\n";
    const auto print = [](std::string label, std::string_view value) {
        label.resize(20, ' ');
        if (!value.empty())
            std::cout << "  " << label << value << '\n';
    };
    for (const Identity& device : devices) {
        std::cout << (&device == devices.data() ? "" : "\n") << describe(device) << '\n';
        print("selector", cat({"\"", selector_for(device, devices), "\""}));
        for (const IdentityField& field : identity_fields)
            print(field.label, join(split(device.*field.member, ' '), " "));
    }
    return 0;
}

} // namespace clembed::generator
