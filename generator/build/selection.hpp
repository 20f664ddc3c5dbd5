// The selectors of one build or capture, taken together.
#pragma once

#include "core/select/selector.hpp"
#include "system/base.hpp"

namespace clembed::generator {

/// Each once, and none at all for `none`. Throws Error for a bad selector, and for `none` beside others.
std::vector<Selector> parse_selectors(const Strings& texts);

/// Whether any of them asks for a driver of this machine.
bool needs_drivers(const std::vector<Selector>& selectors);

} // namespace clembed::generator
