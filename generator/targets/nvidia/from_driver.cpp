#include "targets/nvidia/from_driver.hpp"

#include "targets/common/consulted_macros.hpp"
#include "targets/driver/driver_backend.hpp"
#include "targets/nvidia/cuda_linker.hpp"
#include "targets/nvidia/ptx/ptx.hpp"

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
        Reader linked(built.from_target);
        if (linked.number() == 0) {
            warnings.push_back(cat({"only PTX is embedded, which is slow to load: ", linked.string()}));
        } else {
            blobs.push_back({plain.info, std::string(linked.string())});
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

std::unique_ptr<Backend> make_nvidia_driver_backend(const LocalDevice& device,
                                                    const BackendContext& context) {
    return std::make_unique<NvidiaBackend>(device, context);
}

// It gives 1 and the cubin, or 0 and why there is none.
std::string link_cubin_in_child(const WorkOrder& order, const WorkReport& report) {
    if (order.job.library)
        return {};
    try {
        const std::string cubin =
            link_cubin(report.binary, order.device.identity, order.job.units.front().options);
        return Writer().number(1).string(cubin).bytes();
    } catch (const Error& error) {
        return Writer().number(0).string(error.what()).bytes();
    }
}

} // namespace clembed::generator
