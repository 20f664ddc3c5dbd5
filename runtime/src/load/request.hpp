// What one call of load(), load_all(), build() or link() asks for, with the environment taken into account.
#pragma once

#include "core/select/plan.hpp"
#include "opencl/driver.hpp"
#include "os/files.hpp"

#include <clembed/clembed.hpp>

#include <mutex>

namespace clembed::detail {

/// Under `clembed run --record` inside another, this lists the files of the outer ones, one on each line.
inline constexpr const char* outer_recordings_variable = "CLEMBED_OUTER_RECORDINGS";

/// The file of CLEMBED_RECORD, and the outer ones. Empty if nothing is being recorded.
Strings active_recordings();

struct Request {
    /// Throws Error for options or variables that make no sense.
    Request(const Api& api, cl_context context, const std::vector<cl_device_id>& devices,
            const Options& options);

    /// Hold it during a load. It locks nothing unless concurrent loads crash or hang the driver.
    [[nodiscard]] std::unique_lock<std::mutex> lock_driver() const;

    Driver driver;
    Settings settings;
    Demand demand = Demand::anything;
    bool log = wants_log();
    fs::path cache_directory;
    Strings recordings = active_recordings();
};

/// Gets a recording's content, with LF line ends, and returns the entries to append.
using LackingEntries = FunctionRef<std::string(std::string_view content)>;

/// Adds the entries that each recording lacks, and gives whether there were any. Throws Error: a user
/// must not build from an incomplete recording without knowing.
bool add_to_recordings(const Strings& recordings, LackingEntries choose_entries);

/// Runs `body`, and puts "clembed: <subject>: " before the message of an Error that it throws.
template <typename Body>
auto naming_errors(std::string_view subject, Body body) {
    try {
        return body();
    } catch (const Error& error) {
        throw Error(error.code(), cat({"clembed: ", subject, ": ", error.what()}), error.build_log());
    }
}

} // namespace clembed::detail
