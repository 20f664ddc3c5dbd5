#include "backends/providers.hpp"

#include "backends/driver/driver_backend.hpp"

#include <algorithm>
#include <iterator>

namespace clembed::generator {

Target amd_target();
Target intel_target();
Target nvidia_target();
Target pocl_target();
Target spirv_target();

namespace {

const std::vector<Target>& all_targets() {
    static const std::vector<Target> table{spirv_target(), amd_target(), intel_target(), nvidia_target(),
                                           pocl_target()};
    return table;
}

const Target* target_of(const LocalDevice& device) {
    for (const Target& target : all_targets())
        if (target.make_driver_backend != nullptr && target.platform == device.identity.platform_name)
            return &target;
    return nullptr;
}

std::unique_ptr<Backend> backend_of(const LocalDevice& device, const BackendContext& context) {
    if (const Target* target = target_of(device))
        return target->make_driver_backend(device, context);
    return std::make_unique<DriverBackend>(device, context);
}

// A shared backend takes the place of its first selector.
void add_offline_backends(const Target& target, const Selector& selector, const std::vector<Selector>& all,
                          const LocalDevices& devices, const BackendContext& context, Backends& to) {
    if (target.make_shared_backend == nullptr)
        return target.add_offline_backends(selector, context, to);
    std::vector<Selector> family;
    std::copy_if(all.begin(), all.end(), std::back_inserter(family),
                 [&](const Selector& each) { return each.family == target.family; });
    if (family.front().text == selector.text)
        to.push_back(target.make_shared_backend(family, devices, context));
}

} // namespace

Backends make_backends(const std::vector<Selector>& selectors, const LocalDevices& devices,
                       const BackendContext& context) {
    Backends backends;
    for (const LocalDevice& device : devices)
        if (std::any_of(selectors.begin(), selectors.end(), [&](const Selector& selector) {
                return !selector.is_offline() && matches(selector, device.identity);
            }))
            backends.push_back(backend_of(device, context));
    for (const Selector& selector : selectors)
        for (const Target& target : all_targets())
            if (selector.is_offline() && selector.family == target.family)
                add_offline_backends(target, selector, selectors, devices, context, backends);
    return backends;
}

std::vector<const Tool*> known_tools() {
    std::vector<const Tool*> tools;
    for (const Target& target : all_targets())
        for (const Tool* tool : target.tools)
            if (std::find(tools.begin(), tools.end(), tool) == tools.end())
                tools.push_back(tool);
    return tools;
}

std::string do_target_work(const WorkOrder& order, const WorkReport& report, const Reload& reload) {
    const Target* target = target_of(order.device);
    return target != nullptr && target->work_in_child != nullptr
               ? target->work_in_child(order, report, reload)
               : "";
}

} // namespace clembed::generator
