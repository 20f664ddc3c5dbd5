#pragma once

#include <string>
#include <vector>

namespace squares {

struct Result {
    std::vector<int> values;
    std::string origin; ///< Of the program, such as "embedded" or "source".
};

/// Squares the values on the first OpenCL device. Throws std::runtime_error.
Result square(std::vector<int> values);

} // namespace squares
