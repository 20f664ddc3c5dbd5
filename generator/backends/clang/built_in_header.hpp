// Clang's header opencl-c.h, which declares every overload of every built-in function. Clang takes longer to
// parse its 14,000 declarations than to compile most programs, so a program gets only those that it can name.
#pragma once

#include "core/model/program.hpp"
#include "system/base.hpp"

namespace clembed::generator {

class BuiltInHeader {
public:
    explicit BuiltInHeader(std::string text) : text_(std::move(text)) {}

    bool declares(std::string_view name) const;

    /// The header, with empty lines in place of the functions whose names cannot appear in the unit. The unit
    /// means the same after it as after the whole header.
    std::string part_for(const Compilation& unit) const;

private:
    std::string text_;
};

} // namespace clembed::generator
