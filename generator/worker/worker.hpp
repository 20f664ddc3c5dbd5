// The child's side. This process ends with its one order, so it releases nothing.
#pragma once

#include "worker/protocol.hpp"

#include <functional>

namespace clembed::generator {

/// Gets the report so far, and gives WorkReport::from_target.
using FinishTargetWork = std::function<std::string(const WorkReport& report)>;

/// What a target does inside the child, because it needs the vendor's libraries. It begins before the driver
/// starts, and only if the order has a `for_target`.
using TargetWork = FinishTargetWork (*)(const WorkOrder& order);

/// An Error becomes the report's failure.
WorkReport carry_out(const WorkOrder& order, TargetWork target_work);

} // namespace clembed::generator
