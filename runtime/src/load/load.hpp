#pragma once

#include "load/request.hpp"

namespace clembed::detail {

/// load(), for callers that share one Request among many bundles.
Program load(const Request& request, const Bundle& bundle);

} // namespace clembed::detail
