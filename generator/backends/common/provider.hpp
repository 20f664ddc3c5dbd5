// How a vendor's folder in backends/ offers its backends and tools. providers.cpp lists the providers.
#pragma once

#include "backends/common/tools.hpp"
#include "worker/worker.hpp"

namespace clembed::generator {

/// Any member may be left empty.
struct BackendProvider {
    std::string_view family;          ///< The Selector::family of its offline selectors.
    std::vector<const Tool*> tools{}; ///< Those that --tool can name.

    /// Makes the one backend that serves all of the family's selectors. A missing tool is reported by its
    /// compile(), as Unsupported.
    std::unique_ptr<Backend> (*make_offline_backend)(const std::vector<Selector>& selectors,
                                                     const LocalDevices& devices,
                                                     const BackendContext& context) = nullptr;

    /// For a driver that needs a subclass of DriverBackend: its platform's name, and what creates that
    /// backend.
    std::string_view platform{};
    std::unique_ptr<Backend> (*make_driver_backend)(const LocalDevice& device,
                                                    const BackendContext& context) = nullptr;
    VendorStep vendor_step = nullptr;
};

} // namespace clembed::generator
