// What one call of load(), load_all(), build() or link() asks for, with the environment taken into account.
#pragma once

#include "core/select/plan.hpp"
#include "load/recorder.hpp"
#include "opencl/driver.hpp"
#include "os/files.hpp"

#include <clembed/clembed.hpp>

#include <mutex>

namespace clembed::detail {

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
