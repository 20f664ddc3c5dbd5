// The child's side. This process ends with its one order, so it releases nothing.
#pragma once

#include "worker/protocol.hpp"

namespace clembed::generator {

/// What a target does inside the child, because it needs the vendor's libraries. It gets the report so far,
/// and gives WorkReport::from_target.
using TargetWork = std::string (*)(const WorkOrder& order, const WorkReport& report);

/// An Error becomes the report's failure.
WorkReport carry_out(const WorkOrder& order, TargetWork target_work);

} // namespace clembed::generator
