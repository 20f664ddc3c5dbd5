#include "load/host_api.hpp"

#include "core/support/fail.hpp"

namespace clembed::detail {
namespace {

struct Resolved {
    Api api;
    bool is_set;
    const char* missing;
};

Resolved resolved;

template <typename Function>
void resolve(Function& function, const char* name, clembed_resolver resolver, void* user_data) {
    function = reinterpret_cast<Function>(resolver(name, user_data));
    if (function == nullptr && resolved.missing == nullptr)
        resolved.missing = name;
}

} // namespace

const Api& host_api() {
    if (resolved.missing != nullptr)
        fail(CL_INVALID_OPERATION,
             {"the resolver found no ", resolved.missing, ": clembed needs OpenCL 1.2"});
    if (resolved.is_set)
        return resolved.api;
    if (linked_api == nullptr)
        fail(CL_INVALID_OPERATION,
             {"with NO_LINK_OPENCL, call clembed_set_resolver() before the first load"});
    return *linked_api;
}

} // namespace clembed::detail

cl_int clembed_set_resolver(clembed_resolver resolver, void* user_data) {
    using clembed::detail::resolved;
    resolved = {};
    if (resolver == nullptr)
        return CL_SUCCESS;
#define CLEMBED_RESOLVE(name) clembed::detail::resolve(resolved.api.name, #name, resolver, user_data);
    CLEMBED_REQUIRED_ENTRY_POINTS(CLEMBED_RESOLVE)
    const char* const missing = resolved.missing;
    CLEMBED_OPTIONAL_ENTRY_POINTS(CLEMBED_RESOLVE)
    resolved.missing = missing;
#undef CLEMBED_RESOLVE
    resolved.is_set = true;
    return resolved.missing == nullptr ? CL_SUCCESS : CL_INVALID_OPERATION;
}
