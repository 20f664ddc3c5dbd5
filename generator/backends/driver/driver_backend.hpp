// Blobs from a driver of this machine. The plain backend embeds what CL_PROGRAM_BINARIES gives; a vendor's
// backend overrides a step where that is not the fastest thing to load.
#pragma once

#include "backends/common/backend.hpp"
#include "worker/launcher.hpp"

namespace clembed::generator {

class DriverBackend : public Backend {
public:
    DriverBackend(const LocalDevice& device, const BackendContext& context)
        : Backend(device.identity), local_(device), time_limit_(context.time_limit) {}

    Product compile(const Job& job) const override;

    /// Builds the job in a worker. Throws Unsupported if that fails for a feature which the device lacks.
    WorkReport build_or_blame(const Job& job) const;

protected:
    virtual WorkReport build(const WorkerLauncher& launcher, const WorkOrder& order) const;

    /// The blobs in a report, best first. `plain` is the driver's own binary.
    virtual std::vector<Blob> blobs_of(Blob plain, const Job& job, const WorkReport& built,
                                       Strings& warnings) const;

private:
    void verify(const Blob& blob, const Job& job, const WorkReport& built) const;

    LocalDevice local_;
    std::chrono::seconds time_limit_;
};

} // namespace clembed::generator
