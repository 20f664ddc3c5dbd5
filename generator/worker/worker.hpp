// The child's side. This process ends with its one order, so it releases nothing.
#pragma once

#include "worker/protocol.hpp"

#include <functional>

namespace clembed::generator {

/// Loads a binary in the task's context, and notes it in WorkReport::reloaded if it has the kernels that the
/// task has built. Gives the driver's message if that refuses the binary.
using Reload = std::function<std::optional<std::string>(const std::string& binary)>;

/// What a target does inside the child, because it needs the vendor's libraries. It gets the report so far,
/// and gives WorkReport::vendor_answer.
using VendorStep = std::string (*)(const WorkOrder& order, const WorkReport& report, const Reload& reload);

/// An Error becomes the report's failure.
WorkReport carry_out(const WorkOrder& order, VendorStep vendor_step);

} // namespace clembed::generator
