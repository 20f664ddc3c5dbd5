// Seeded choices that are the same with every standard library.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

namespace clembed::test {

/// Make one choice in each statement, since compilers evaluate operands in different orders.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::size_t below(std::size_t limit) { return engine_() % limit; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    std::string pick(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }

private:
    std::mt19937 engine_;
};

/// How many batches of seeds a property test tries. CLEMBED_TEST_BATCHES asks for more than one.
inline std::uint32_t batch_count() {
    const char* wanted = std::getenv("CLEMBED_TEST_BATCHES");
    return std::max(1U, static_cast<std::uint32_t>(wanted != nullptr ? std::stoul(wanted) : 0));
}

} // namespace clembed::test
