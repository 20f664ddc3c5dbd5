// The file in which `clembed probe` leaves this machine's devices, and the backends that selectors pick.
#pragma once

#include "targets/common/backend.hpp"

namespace clembed::generator {

/// It changes when a device or one of the drivers' files does, and at no other time.
std::string encode_device_list(const std::vector<Identity>& devices, const Strings& driver_files);
std::vector<Identity> read_device_list(const fs::path& path);

using Backends = std::vector<std::unique_ptr<Backend>>;

/// Throws Error for a bad selector, and for `none` beside others.
std::vector<Selector> parse_selectors(const Strings& texts);

/// Whether any of them asks for a driver of this machine.
bool needs_drivers(const std::vector<Selector>& selectors);

/// One backend for each selected device, and one for each GPU that an offline selector stands for.
Backends select_backends(const std::vector<Selector>& selectors, const std::vector<Identity>& devices,
                         const BackendContext& context);

} // namespace clembed::generator
