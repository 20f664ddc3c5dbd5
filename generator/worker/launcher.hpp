// Starts workers: child processes that load a driver, which the generator itself never does.
#pragma once

#include "system/scratch_directory.hpp"
#include "worker/protocol.hpp"

namespace clembed::generator {

/// The worker crashed or hung, which says nothing about the text.
class WorkerLost : public Error {
public:
    using Error::Error;
};

/// Starts workers that share one private driver cache, which is empty at first.
class WorkerLauncher {
public:
    explicit WorkerLauncher(std::chrono::seconds time_limit);

    /// Runs the order in a fresh process. Throws Error if it fails, WorkerLost if it crashes or hangs,
    /// and Unsupported if the device is gone.
    WorkReport ask(const WorkOrder& order, const Environment& extra = {}) const;

private:
    ScratchDirectory scratch_;
    std::chrono::seconds time_limit_;
    Environment environment_;
};

} // namespace clembed::generator
