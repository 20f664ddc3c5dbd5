// The table of providers, through which the rest of the generator reaches each vendor's backends.
#pragma once

#include "backends/common/provider.hpp"

namespace clembed::generator {

/// One backend for each selected device, and one for each family of offline selectors.
Backends make_backends(const std::vector<Selector>& selectors, const LocalDevices& devices,
                       const BackendContext& context);

/// The tools of all providers, without duplicates.
std::vector<const Tool*> known_tools();

struct InstalledTool {
    std::string_view name;
    /// Empty if it is missing. There can be several, since backends may choose different releases of LLVM.
    std::vector<fs::path> paths;
};

/// The tools that the backend may run.
std::vector<const Tool*> tools_of(const Backend& backend);

/// Where each of the tools is.
std::vector<InstalledTool> installed_tools(const std::vector<const Tool*>& wanted,
                                           const BackendContext& context);

/// Runs the VendorStep of the provider for the order's device, if it has one.
std::string run_vendor_step(const WorkOrder& order, const WorkReport& report, const Reload& reload);

} // namespace clembed::generator
