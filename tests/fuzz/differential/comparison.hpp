// Runs a case through the raw API, through a load and through the fallback, and compares what comes out.
#pragma once

#include "project.hpp"
#include "support/device.hpp"

namespace differential {

/// What one way of making the program gave.
struct Outcome {
    std::optional<testing::Ints> values; ///< None if there was no program.
    std::string message;
    std::optional<clembed::Origin> origin{};
};

struct Findings {
    std::vector<std::optional<testing::Ints>> raw_values; ///< For each load.
    Strings differences;
    std::optional<std::string> refused_kind;
    std::size_t equal_values = 0;
};

class Comparison {
public:
    /// `folder` is for files of its own.
    explicit Comparison(const fs::path& folder);

    Driver driver() const;
    Findings run(const Case& source, const fs::path& folder) const;

private:
    Outcome raw(const Case& source, const Load& load) const;
    Outcome loaded(const Case& source, const Load& load, const Build& build) const;
    void compare_loads(const Case& source, const Project& project, const Build& build,
                       Findings& findings) const;

    testing::Device device_;
    fs::path device_list_;
};

} // namespace differential
