// Seeded choices that are the same with every standard library.
#pragma once

#include "core/support/strings.hpp"
#include "os/files.hpp"

#include <algorithm>
#include <random>

namespace clembed::test {

class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::size_t below(std::size_t limit) { return engine_() % limit; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    std::string pick(const core::Strings& choices) { return choices[below(choices.size())]; }

private:
    std::mt19937 engine_;
};

/// How many batches of seeds a property test tries. CLEMBED_TEST_BATCHES asks for more than one.
inline std::uint32_t batch_count() {
    return std::max(1U, core::leading_number(detail::environment("CLEMBED_TEST_BATCHES")));
}

} // namespace clembed::test
