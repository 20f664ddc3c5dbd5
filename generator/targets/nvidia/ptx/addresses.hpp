// Whether a program can tell where its local and constant variables are.
#pragma once

#include <string_view>

namespace clembed::generator {

/// False if every address in local or constant memory is only offset, chosen and dereferenced. Anything else
/// that is done with one, such as storing it or passing it on, could end in a comparison with NULL.
bool may_compare_addresses(std::string_view ptx);

} // namespace clembed::generator
