// `amd:<target ID>` and `amd:all`.
#include "core/vendors/amd.hpp"
#include "backends/amd/code_objects.hpp"
#include "backends/common/gpu_backend.hpp"
#include "backends/common/provider.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

Identity amd_gpu(const std::string& target_id) {
    Identity device = offline_gpu(amd_platform, "Advanced Micro Devices, Inc.", amd_vendor_id);
    device.name = target_id;
    return device;
}

class AmdBackend final : public GpuBackend {
public:
    AmdBackend(const std::vector<Selector>& selectors, const BackendContext& context)
        : GpuBackend(amd_gpu(""), selectors) {
        start(selectors, [&] {
            context_ = with_amd_tools(context);
            known_ = known_amd_processors(context_);
        });
    }

private:
    Architectures known_gpus() const override {
        Architectures all;
        for (const std::string& processor : known_)
            if (Architecture gpu = amd_architecture(processor); gpu.generation != 0)
                all.push_back(std::move(gpu));
        std::stable_sort(all.begin(), all.end(), [](const Architecture& a, const Architecture& b) {
            return a.generation < b.generation;
        });
        return all;
    }

    SelectedGpu select(const Selector& selector, const Architecture& gpu) const override {
        return {amd_gpu(gpu.name), selector, "amd:" + gpu.name};
    }

    bool is_known(const SelectedGpu& gpu) const {
        return contains(known_, amd_architecture(gpu.device.name).processor);
    }

    Strings front_end_key(const Job& job, const SelectedGpu& gpu) const override {
        return is_known(gpu) ? amd_front_end_key(job, gpu) : Strings();
    }

    Product compile_group(const Job& job) const override {
        if (!is_known(job.gpus.front()))
            throw Unsupported(
                {Cause::Kind::unknown_gpu, "clang or rocm-device-libs"},
                "clang or ROCm's device libraries do not know that processor. Install newer ones");
        return make_code_objects(job, context_);
    }

    BackendContext context_;
    Strings known_;
};

} // namespace

BackendProvider amd_provider() {
    return {"amd", amd_tools(), make_gpu_backend<AmdBackend>};
}

} // namespace clembed::generator
