// What runs inside a worker. The process ends after one order, so it releases no OpenCL object.
#pragma once

#include "worker/protocol.hpp"

#include <functional>

namespace clembed::generator {

/// Loads a binary in the worker's OpenCL context, and notes it in WorkReport::reloaded if it has the kernels
/// that were just built. Returns the driver's message if the driver refuses it.
using Reload = std::function<std::optional<std::string>(const std::string& binary)>;

/// A vendor's extra work that needs the running driver, such as taking a cubin from NVIDIA's cache. It gets
/// the report so far, and returns WorkReport::vendor_answer.
using VendorStep = std::string (*)(const WorkOrder& order, const WorkReport& report, const Reload& reload);

/// An Error becomes the report's failure.
WorkReport carry_out(const WorkOrder& order, VendorStep vendor_step);

} // namespace clembed::generator
