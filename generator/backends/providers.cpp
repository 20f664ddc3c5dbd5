#include "backends/providers.hpp"

#include "backends/clang/llvm_tools.hpp"
#include "backends/driver/driver_backend.hpp"

#include <algorithm>
#include <iterator>

namespace clembed::generator {

BackendProvider amd_provider();
BackendProvider intel_provider();
BackendProvider nvidia_provider();
BackendProvider pocl_provider();
BackendProvider spirv_provider();

namespace {

const std::vector<BackendProvider>& all_providers() {
    static const std::vector<BackendProvider> table{spirv_provider(), amd_provider(), intel_provider(),
                                                    nvidia_provider(), pocl_provider()};
    return table;
}

const BackendProvider* provider_of(const LocalDevice& device) {
    for (const BackendProvider& provider : all_providers())
        if (provider.make_driver_backend != nullptr && provider.platform == device.identity.platform_name)
            return &provider;
    return nullptr;
}

std::unique_ptr<Backend> backend_of(const LocalDevice& device, const BackendContext& context) {
    if (const BackendProvider* provider = provider_of(device))
        return provider->make_driver_backend(device, context);
    return std::make_unique<DriverBackend>(device, context);
}

// A family gets its backend once, at its first selector.
void add_offline_backend(const BackendProvider& provider, const Selector& selector,
                         const std::vector<Selector>& all, const LocalDevices& devices,
                         const BackendContext& context, Backends& to) {
    std::vector<Selector> family;
    std::copy_if(all.begin(), all.end(), std::back_inserter(family),
                 [&](const Selector& each) { return each.family == provider.family; });
    if (family.front().text == selector.text)
        to.push_back(provider.make_offline_backend(family, devices, context));
}

std::vector<fs::path> paths_of(const Tool& tool, const std::vector<BackendContext>& contexts) {
    std::vector<fs::path> paths;
    for (const BackendContext& context : contexts) {
        try {
            fs::path path = find_tool(tool, context);
            if (!path.empty() && std::find(paths.begin(), paths.end(), path) == paths.end())
                paths.push_back(std::move(path));
        } catch (const Unsupported&) {
            // A path that was given does not exist. The step that needs the tool says so.
        }
    }
    return paths;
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
        for (const BackendProvider& provider : all_providers())
            if (selector.is_offline() && selector.family == provider.family)
                add_offline_backend(provider, selector, selectors, devices, context, backends);
    return backends;
}

std::vector<const Tool*> known_tools() {
    std::vector<const Tool*> tools;
    for (const BackendProvider& provider : all_providers())
        for (const Tool* tool : provider.tools)
            if (std::find(tools.begin(), tools.end(), tool) == tools.end())
                tools.push_back(tool);
    return tools;
}

std::vector<const Tool*> tools_of(const Backend& backend) {
    for (const BackendProvider& provider : all_providers())
        if (backend.offline_selector()
                ? provider.family == backend.offline_selector()->family
                : !provider.platform.empty() && provider.platform == backend.device().platform_name)
            return provider.tools;
    return {};
}

std::vector<InstalledTool> installed_tools(const std::vector<const Tool*>& wanted,
                                           const BackendContext& context) {
    const std::vector<BackendContext> contexts = with_each_llvm(context);
    std::vector<InstalledTool> tools;
    tools.reserve(wanted.size());
    for (const Tool* tool : wanted)
        tools.push_back({tool->name, paths_of(*tool, contexts)});
    return tools;
}

std::string run_vendor_step(const WorkOrder& order, const WorkReport& report, const Reload& reload) {
    const BackendProvider* provider = provider_of(order.device);
    return provider != nullptr && provider->vendor_step != nullptr
               ? provider->vendor_step(order, report, reload)
               : "";
}

} // namespace clembed::generator
