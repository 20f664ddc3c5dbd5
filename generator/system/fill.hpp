// Templates for generated code. Only fill.cpp includes {fmt}, which is slow to compile.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace clembed::generator {

/// Replaces each `{name}` in the pattern by that name's value. `{{` and `}}` are braces. The pattern is a
/// literal, and a user's text is always a value, in which braces mean nothing.
std::string fill(const char* pattern, std::initializer_list<std::pair<const char*, std::string_view>> values);

} // namespace clembed::generator
