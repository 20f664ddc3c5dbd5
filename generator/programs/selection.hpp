// The selectors of one build or capture, taken together.
#pragma once

#include "worker/device_list.hpp"

namespace clembed::generator {

/// As parse_selector(), but it also refuses what could never match. That one must read any stored FOR clause.
Selector parse_new_selector(std::string_view text);

/// No text means `native`. Replaces `all` by each vendor's selector, drops repeated selectors, and gives an
/// empty list for `none`. Throws Error for a bad selector, and for `none` beside others.
std::vector<Selector> parse_selectors(const Strings& texts);

/// Whether any of them has a use for a driver of this machine.
bool needs_drivers(const std::vector<Selector>& selectors);

/// As usable_devices(), except that offline selectors go on without the drivers that fail.
LocalDevices devices_for(const std::vector<Selector>& selectors, const DeviceList& list);

} // namespace clembed::generator
