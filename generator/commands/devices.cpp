#include "commands/shared_flags.hpp"
#include "worker/launcher.hpp"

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

int run_devices(const Arguments& arguments) {
    const std::vector<Identity> devices = list_devices(enter_backend_context(arguments).time_limit).devices;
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

} // namespace

Subcommand devices_command() {
    return {"devices",
            "List this machine's devices, their identity, and a selector for each.",
            {timeout_flag, environment_flag},
            run_devices};
}

} // namespace clembed::generator
