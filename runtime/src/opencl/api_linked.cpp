// The only file of the runtime that names the loader's symbols.
#include "opencl/api.hpp"

namespace clembed::detail {
namespace {

#define CLEMBED_ADDRESS(name) &::name,
const Api table{CLEMBED_ENTRY_POINTS(CLEMBED_ADDRESS)};

} // namespace

const Api* const linked_api = &table;

} // namespace clembed::detail
