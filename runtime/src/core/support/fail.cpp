#include "core/support/fail.hpp"

#include "core/support/strings.hpp"

namespace clembed {

Error::Error(cl_int code, const std::string& what, const std::string& build_log)
    : std::runtime_error(what), code_(code), build_log_(new std::string(build_log)) {}

void core::fail(cl_int code, std::initializer_list<std::string_view> parts) {
    throw Error(code, cat(parts));
}

} // namespace clembed
