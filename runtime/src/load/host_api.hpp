// The entry points behind the public interface. Everything below it is handed an Api.
#pragma once

#include "opencl/api.hpp"

namespace clembed::detail {

/// Those of clembed_set_resolver() if it was called, else the linked ones. Throws Error if there are neither.
const Api& host_api();

} // namespace clembed::detail
