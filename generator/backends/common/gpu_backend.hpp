// The base of the offline backends whose compiler has a front end that several GPUs can share, and a back end
// that runs for each.
#pragma once

#include "backends/common/backend.hpp"

#include <exception>

namespace clembed::generator {

class GpuBackend : public Backend {
public:
    SelectedGpus gpus() const final { return gpus_; }
    std::vector<SelectedGpus> share_front_end(const Job& job) const final;
    Product compile(const Job& job) const final;

protected:
    /// `device` stands for any GPU of the vendor.
    GpuBackend(Identity device, const std::vector<Selector>& selectors)
        : Backend(std::move(device), as_one(selectors)) {}

    /// A subclass's constructor calls this. If `ask_tools` throws Error, so does every compile().
    void start(const std::vector<Selector>& selectors, FunctionRef<void()> ask_tools);

    /// What `<vendor>:all` stands for with these tools, oldest first.
    virtual Architectures known_gpus() const = 0;
    virtual SelectedGpu select(const Selector& selector, const Architecture& gpu) const = 0;
    /// GPUs with equal keys share a run of the front end.
    virtual Strings front_end_key(const Job& job, const SelectedGpu& gpu) const = 0;
    /// Compiles for the job's GPUs, whose keys are equal.
    virtual Product compile_group(const Job& job) const = 0;

private:
    SelectedGpus gpus_;
    std::exception_ptr why_no_tools_;
};

/// A BackendProvider::make_offline_backend.
template <typename Subclass>
std::unique_ptr<Backend> make_gpu_backend(const std::vector<Selector>& selectors,
                                          const LocalDevices& /*devices*/, const BackendContext& context) {
    return std::make_unique<Subclass>(selectors, context);
}

/// Makes a blob for each GPU, on the idle cores. If `make` throws Unsupported, that GPU gets a gap.
Product blobs_for_each(const SelectedGpus& gpus, FunctionRef<Blob(const SelectedGpu&)> make);

} // namespace clembed::generator
