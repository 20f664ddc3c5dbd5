// How a vendor's folder in backends/ offers its backends and tools. providers.cpp lists the providers.
#pragma once

#include "backends/common/tools.hpp"
#include "worker/worker.hpp"

namespace clembed::generator {

/// Any member may be left empty.
struct BackendProvider {
    std::string_view family;          ///< The Selector::family of its offline selectors.
    std::vector<const Tool*> tools{}; ///< Those that --tool can name.

    /// Adds one backend for each GPU that the selector stands for, since different FOR clauses can apply to
    /// them. A missing tool is reported by their compile(), as Unsupported.
    void (*add_offline_backends)(const Selector& selector, const BackendContext& context,
                                 Backends& to) = nullptr;

    /// For a driver that needs a subclass of DriverBackend: its platform's name, and what creates that
    /// backend.
    std::string_view platform{};
    std::unique_ptr<Backend> (*make_driver_backend)(const LocalDevice& device,
                                                    const BackendContext& context) = nullptr;
    VendorStep vendor_step = nullptr;

    /// In place of add_offline_backends, where one compilation serves all of the family's selectors.
    std::unique_ptr<Backend> (*make_shared_backend)(const std::vector<Selector>& selectors,
                                                    const LocalDevices& devices,
                                                    const BackendContext& context) = nullptr;
};

/// An add_offline_backends for a family in which each architecture has a backend of the type `Offline`.
template <typename Offline>
void add_for_each_architecture(const Selector& selector, const BackendContext& context, Backends& to) {
    for (const Architecture& architecture : selector.architectures)
        to.push_back(std::make_unique<Offline>(selector, context, architecture));
}

} // namespace clembed::generator
