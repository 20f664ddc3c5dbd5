// `intel:<device>` and `intel:all`, and the blobs of Intel's GPU driver on this machine.
#include "core/vendors/intel.hpp"
#include "backends/common/gpu_backend.hpp"
#include "backends/common/provider.hpp"
#include "backends/driver/driver_backend.hpp"
#include "backends/intel/ocloc_build.hpp"
#include "backends/intel/zebin.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

Identity intel_gpu(const std::string& architecture) {
    Identity device = offline_gpu(intel_gpu_platform, "Intel(R) Corporation", intel_vendor_id);
    device.architecture = architecture;
    device.host_system = this_system();
    return device;
}

class IntelBackend final : public GpuBackend {
public:
    IntelBackend(const std::vector<Selector>& selectors, BackendContext context)
        : GpuBackend(intel_gpu(""), selectors), context_(std::move(context)) {
        start(selectors, [&] {
            if (context_.other_system)
                throw Unsupported({Cause::Kind::other_system},
                                  describe_other_system("a zebin", *context_.other_system));
            ocloc_ = describe_ocloc(context_);
            if (std::any_of(selectors.begin(), selectors.end(),
                            [](const Selector& each) { return each.kind == Selector::Kind::family; }))
                known_ = known_intel_gpus(ocloc_, context_);
        });
    }

    std::string other_inputs() const override { return ocloc_.release + compiler_libraries(context_); }

private:
    Architectures known_gpus() const override { return known_; }

    SelectedGpu select(const Selector& selector, const Architecture& gpu) const override {
        return {intel_gpu(gpu.processor), selector,
                selector.architectures.size() == 1
                    ? selector.text
                    : cat({"intel:", intel_gpu_name(gpu.name).value_or(gpu.name)})};
    }

    Strings front_end_key(const Job& /*job*/, const SelectedGpu& gpu) const override {
        const std::string ip_version = intel_architecture_of(gpu).name;
        return language_of(ocloc_, ip_version, context_).value_or(Strings{ip_version});
    }

    Product compile_group(const Job& job) const override { return make_zebins(job, ocloc_, context_); }

    BackendContext context_;
    Ocloc ocloc_;
    Architectures known_;
};

class IntelDriverBackend final : public DriverBackend {
public:
    using DriverBackend::DriverBackend;

private:
    // The driver's own code has the caching policy that it expects, so the GPU's generation does not matter.
    std::vector<Blob> blobs_of(Blob plain, const Job& /*job*/, const WorkReport& /*built*/,
                               Strings& /*warnings*/) const override {
        require_loadable(plain.bytes, {});
        return {std::move(plain)};
    }
};

std::unique_ptr<Backend> make_intel_driver_backend(const LocalDevice& device, const BackendContext& context) {
    return std::make_unique<IntelDriverBackend>(device, context);
}

} // namespace

BackendProvider intel_provider() {
    return {"intel",
            {&ocloc_tool},
            make_gpu_backend<IntelBackend>,
            intel_gpu_platform,
            make_intel_driver_backend};
}

} // namespace clembed::generator
