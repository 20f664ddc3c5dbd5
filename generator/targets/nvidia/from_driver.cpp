// NVIDIA's binary is PTX, which the driver compiles again at each load. The cubin made from it loads at once;
// the PTX stays behind it for other GPUs and driver branches.
#include "targets/common/consulted_macros.hpp"
#include "targets/driver/driver_backend.hpp"
#include "targets/nvidia/ptx.hpp"

namespace clembed::generator {
namespace {

class NvidiaBackend final : public DriverBackend {
public:
    using DriverBackend::DriverBackend;

private:
    WorkReport build(const WorkerLauncher& launcher, const WorkOrder& order) const override {
        WorkReport built = launcher.ask(order);
        built.log = without_routine_warnings(built.log);
        return built;
    }

    std::vector<Blob> blobs_of(Blob plain, const Job& job, const WorkReport& built,
                               Strings& warnings) const override {
        // These blobs also go to other GPUs and drivers, whose macros may differ.
        plain.info.assumed_macros = assumed_macros(job.units, device());
        const std::string version = ptx_directive(plain.bytes, ".version");
        const bool is_library = built.kernels.empty();
        if (is_library || version.empty())
            return {std::move(plain)};

        std::vector<Blob> blobs;
        if (built.cubin.empty()) {
            warnings.push_back(cat({"only PTX is embedded, which is slow to load: ", built.why_no_cubin}));
        } else {
            blobs.push_back({plain.info, built.cubin});
            blobs.back().info.format = BlobFormat::cubin;
        }
        plain.info.format = BlobFormat::ptx;
        plain.info.toolchain = version;
        // The target may be one that runs on no later GPU, such as sm_90a.
        if (const std::string target = ptx_directive(plain.bytes, ".target");
            starts_with(target, device().architecture))
            plain.info.device.architecture = target;
        blobs.push_back(std::move(plain));
        return blobs;
    }
};

} // namespace

std::unique_ptr<Backend> make_nvidia_backend(const Identity& device, std::chrono::seconds time_limit) {
    return std::make_unique<NvidiaBackend>(device, time_limit);
}

} // namespace clembed::generator
