// The counterpart of the runtime's Unpacker.
#pragma once

#include "system/base.hpp"

namespace clembed::generator {

/// One zstd frame. With a `neighbour`, the frame can be decoded only after that payload.
std::string compress(std::string_view payload, std::string_view neighbour = {});

} // namespace clembed::generator
