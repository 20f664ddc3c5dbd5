#pragma once

#include <clembed/clembed.hpp>

#include <initializer_list>
#include <string_view>

namespace clembed::core {

/// Throws an Error whose message is the parts, joined.
[[noreturn]] void fail(cl_int code, std::initializer_list<std::string_view> parts);

} // namespace clembed::core
