// One small program for each way in which a load could differ from the raw API, with its right value.
#pragma once

#include "case.hpp"

namespace differential {

struct FixedCase {
    std::string name;
    unsigned drivers;
    /// What the raw API gives for the last load. It shows that the case tests what it is meant to.
    int right;
    Case source;
};

std::vector<FixedCase> fixed_cases();

} // namespace differential
