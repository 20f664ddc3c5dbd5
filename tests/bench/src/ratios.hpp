// Compares two ways to do one thing within one process, so that both meet the same noise.
#pragma once

#include <algorithm>
#include <vector>

namespace bench {

inline double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

/// `time(true)` is with clembed. Each goes first in every other pair.
template <typename Time>
double median_ratio(std::size_t pairs, Time time) {
    std::vector<double> ratios;
    for (std::size_t i = 0; i < pairs; ++i) {
        const bool with_first = i % 2 == 0;
        const double first = time(with_first);
        const double second = time(!with_first);
        ratios.push_back(with_first ? first / second : second / first);
    }
    return median(ratios);
}

} // namespace bench
