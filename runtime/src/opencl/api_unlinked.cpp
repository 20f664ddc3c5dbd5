// Takes the place of api_linked.cpp under NO_LINK_OPENCL.
#include "opencl/api.hpp"

namespace clembed::detail {

const Api* const linked_api = nullptr;

} // namespace clembed::detail
