// What every file of the generator starts from: the core library, and the runtime's access to files.
#pragma once

#include "core/support/fail.hpp"
#include "core/support/strings.hpp"
#include "os/files.hpp"

namespace clembed::generator {

using namespace core;

namespace fs = std::filesystem;
using detail::environment;
using detail::read_file;
using detail::write_file;

/// Ends the command. main() prints "clembed: " and the parts.
[[noreturn]] inline void refuse(std::initializer_list<std::string_view> parts) {
    fail(CL_INVALID_VALUE, parts);
}

inline Strings joined(Strings first, const Strings& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// Appends the item, unless the list has it already.
inline void add_once(Strings& list, std::string item) {
    if (!contains(list, item))
        list.push_back(std::move(item));
}

} // namespace clembed::generator
