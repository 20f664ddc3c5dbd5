#pragma once

#include "opencl_device.hpp"

/// Holds each value that the runtime claims for a device macro against the device's own compiler. Prints
/// them all, and throws if one is wrong.
void check_predictions(const Queue& queue);
