#include "load/host_api.hpp"

#include "core/support/fail.hpp"

#include <optional>

namespace clembed::detail {
namespace {

std::optional<Api> resolved;
const char* missing = nullptr; // The first required entry point that the resolver did not find.

void require_entry_point(bool is_found, const char* name) {
    if (!is_found && missing == nullptr)
        missing = name;
}

} // namespace

Setters resolved_setters;

const Api& host_api() {
    if (missing != nullptr)
        fail(CL_INVALID_OPERATION, {"the resolver found no ", missing, ": clembed needs OpenCL 1.2"});
    if (resolved)
        return *resolved;
    if (linked_api == nullptr)
        fail(CL_INVALID_OPERATION,
             {"with NO_LINK_OPENCL, call clembed_set_resolver() before the first load"});
    return *linked_api;
}

} // namespace clembed::detail

cl_int clembed_set_resolver(clembed_resolver resolver, void* user_data) {
    using namespace clembed::detail;
    resolved.reset();
    resolved_setters = {};
    missing = nullptr;
    if (resolver == nullptr)
        return CL_SUCCESS;
    Api& api = resolved.emplace();
#define CLEMBED_RESOLVE(name) api.name = reinterpret_cast<decltype(api.name)>(resolver(#name, user_data));
#define CLEMBED_REQUIRE(name) require_entry_point(api.name != nullptr, #name);
    CLEMBED_ENTRY_POINTS(CLEMBED_RESOLVE)
    CLEMBED_REQUIRED_ENTRY_POINTS(CLEMBED_REQUIRE)
    resolved_setters = {
        reinterpret_cast<decltype(Setters::value)>(resolver("clSetKernelArg", user_data)),
        reinterpret_cast<decltype(Setters::svm_pointer)>(resolver("clSetKernelArgSVMPointer", user_data))};
    return missing == nullptr ? CL_SUCCESS : CL_INVALID_OPERATION;
}
