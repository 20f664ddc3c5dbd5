// Blobs from a driver of this machine. The plain backend embeds what CL_PROGRAM_BINARIES gives; a vendor's
// backend overrides a step where that is not the fastest thing to load.
#pragma once

#include "worker/launcher.hpp"

namespace clembed::generator {

class DriverBackend : public Backend {
public:
    DriverBackend(Identity device, std::chrono::seconds time_limit)
        : device_(std::move(device)), time_limit_(time_limit) {}

    const Identity& device() const override { return device_; }
    std::string name() const override { return describe(device_); }
    Product compile(const Job& job) const override;

protected:
    virtual WorkReport build(const WorkerLauncher& launcher, const WorkOrder& order) const;

    /// The blobs in a report, best first. `plain` is the driver's own binary.
    virtual std::vector<Blob> blobs_of(Blob plain, const Job& job, const WorkReport& built,
                                       Strings& warnings) const;

private:
    void verify(const Blob& blob, const Job& job, const WorkReport& built) const;

    Identity device_;
    std::chrono::seconds time_limit_;
};

std::unique_ptr<Backend> make_driver_backend(const Identity& device, std::chrono::seconds time_limit);

std::unique_ptr<Backend> make_nvidia_backend(const Identity& device, std::chrono::seconds time_limit);
std::unique_ptr<Backend> make_pocl_backend(const Identity& device, std::chrono::seconds time_limit);

} // namespace clembed::generator
