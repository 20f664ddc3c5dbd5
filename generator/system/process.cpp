#include "system/process.hpp"

namespace clembed::generator {

std::string describe_end(const Outcome& outcome, std::chrono::seconds time_limit) {
    switch (outcome.end) {
    case Outcome::End::crashed: return cat({"crashed (signal ", decimal(outcome.code), ")"});
    case Outcome::End::timed_out:
        return cat({"did not finish within ", decimal(time_limit.count()),
                    " s (set the time limit with TIMEOUT, CLEMBED_TIMEOUT or --timeout)"});
    default: return cat({"exited with status ", decimal(outcome.code)});
    }
}

} // namespace clembed::generator
