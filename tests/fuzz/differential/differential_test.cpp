// Holds clembed to the raw API. Each case is built by the `clembed` executable, and then made into a program
// in three ways on the one driver that is visible: by clBuildProgram with real -I and -D, by a load, and by
// the fallback. All must compute the same, unless clembed refuses, by name, a construct that it may refuse.
// Where the raw API gives no program, neither may clembed. Only the command line and the public headers are
// used.
//
//   CLEMBED_TEST_SEEDS=<seed> or <first>-<last>    the generated cases to run. Default: 1-20
//   CLEMBED_TEST_KIND=<kind>                       generate no tricky construct but this one
//
// A case that fails leaves its files. In its folder `project`, `clembed compile @../build/compile.rsp` builds
// it.
#include "comparison.hpp"
#include "draft.hpp"
#include "fixed_cases.hpp"
#include "support/process.hpp"

#include <iostream>

namespace differential {
namespace {

std::string variable(const char* name, const char* otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : otherwise;
}

} // namespace

class Run {
public:
    ~Run() {
        std::cout << cases_ << " cases, " << failures_ << " failed, " << equal_values_ << " values equal\n";
        for (const auto& [kind, count] : refusals_)
            std::cout << "  refused in " << count << ": " << kind << '\n';
    }

protected:
    Findings check(const std::string& name, const Case& source) {
        BOOST_TEST_CHECKPOINT(name);
        testing::Scratch folder;
        Findings findings;
        try {
            // Drivers print their counts of warnings.
            testing::output_of(stderr, [&] { findings = comparison.run(source, folder.path); });
        } catch (const std::exception& error) {
            findings.differences.emplace_back(error.what());
        }
        ++cases_;
        equal_values_ += findings.equal_values;
        if (findings.refused_kind)
            ++refusals_[*findings.refused_kind];
        if (!findings.differences.empty()) {
            ++failures_;
            const fs::path kept = std::exchange(folder.path, {});
            BOOST_ERROR(name << ", kept in " << kept.string() << ":\n"
                             << findings.differences.front() << '\n');
        }
        return findings;
    }

    const testing::Scratch scratch;
    const Comparison comparison{scratch.path};
    const Driver driver = comparison.driver();

private:
    std::size_t cases_ = 0;
    std::size_t failures_ = 0;
    std::size_t equal_values_ = 0;
    std::map<std::string, std::size_t> refusals_;
};

BOOST_FIXTURE_TEST_CASE(fixed, Run) {
    for (const FixedCase& row : fixed_cases()) {
        if ((row.drivers & driver) == 0)
            continue;
        const Findings findings = check(row.name, row.source);
        if (!findings.raw_values.empty())
            BOOST_TEST((findings.raw_values.back() == testing::Ints{row.right}),
                       row.name << ": the raw API gives " << row.right);
    }
}

BOOST_FIXTURE_TEST_CASE(generated, Run) {
    const std::string seeds = variable("CLEMBED_TEST_SEEDS", "1-20");
    const auto first = static_cast<std::uint32_t>(std::stoul(seeds));
    const auto last = static_cast<std::uint32_t>(std::stoul(seeds.substr(seeds.find('-') + 1)));
    std::size_t compared = 0;
    for (std::uint32_t seed = first; seed <= last; ++seed) {
        const Case source = random_case(seed, driver, variable("CLEMBED_TEST_KIND", ""));
        compared += check("seed " + std::to_string(seed), source).equal_values;
    }
    BOOST_TEST((first == last || compared > 0), "some values are compared");
}

} // namespace differential
