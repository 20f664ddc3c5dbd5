#include "backends/nvidia/from_driver.hpp"

#include "backends/common/consulted_macros.hpp"
#include "backends/driver/driver_backend.hpp"
#include "backends/nvidia/assembler.hpp"
#include "backends/nvidia/in_driver.hpp"
#include "backends/nvidia/ptx/ptx.hpp"
#include "core/vendors/nvidia.hpp"

namespace clembed::generator {
namespace {

class NvidiaBackend final : public DriverBackend {
public:
    NvidiaBackend(const LocalDevice& gpu, const BackendContext& context)
        : DriverBackend(gpu, context), assembler_(describe_driver(gpu)), other_system_(context.other_system) {
    }

private:
    WorkReport build(const WorkerLauncher& launcher, const WorkOrder& order) const override {
        const auto ask = [&](bool reload) {
            WorkOrder with_cubin = order;
            with_cubin.vendor_request = order.job.library ? "" : ask_for_own_cubin(reload);
            return launcher.ask(with_cubin);
        };
        WorkReport built;
        try {
            built = ask(true);
        } catch (const WorkerLost&) {
            // Reloading a blob may have crashed the worker. Without that step, DriverBackend reloads each
            // blob in a separate process, and drops only the one that crashes.
            built = ask(false);
        }
        built.log = without_routine_warnings(built.log);
        return built;
    }

    std::vector<Blob> blobs_of(Blob plain, const Job& job, const WorkReport& built,
                               Strings& warnings) const override {
        // These blobs also go to other GPUs and drivers, whose macros may differ.
        plain.info.assumed_macros = assumed_macros(job.units, device());
        const bool is_library = built.kernels.empty();
        if (is_library || ptx_directive(plain.bytes, ".version").empty())
            return {std::move(plain)};

        std::vector<Blob> blobs;
        const OwnCubin own = read_own_cubin(built.vendor_answer);
        if (other_system_) {
            warnings.push_back("it gets PTX only: " + describe_other_system("a cubin", *other_system_));
        } else if (own.cubin) {
            blobs.push_back({plain.info, *own.cubin});
            blobs.back().info.format = BlobFormat::cubin;
        } else {
            warnings.push_back(cat({"only PTX is embedded, which is slow to load: ",
                                    assembler_.why_cubin_is_missing(capability_of(device())),
                                    ", and add nvidia:", device().architecture, " to DEVICES"}));
        }
        plain.bytes = own.ptx;
        plain.info.format = BlobFormat::ptx;
        plain.info.toolchain = ptx_directive(plain.bytes, ".version");
        // The target may be one that runs on no later GPU, such as sm_90a.
        if (const std::string target = ptx_directive(plain.bytes, ".target");
            starts_with(target, device().architecture))
            plain.info.device.architecture = target;
        // The suffix "a" makes a load give the PTX to this architecture alone.
        if (!is_safe_on_later_gpus(plain.bytes, capability_of(device())))
            plain.info.device.architecture = device().architecture + "a";
        blobs.push_back(std::move(plain));
        return blobs;
    }

    Assembler assembler_;
    std::optional<std::string> other_system_;
};

} // namespace

std::unique_ptr<Backend> make_nvidia_driver_backend(const LocalDevice& device,
                                                    const BackendContext& context) {
    return std::make_unique<NvidiaBackend>(device, context);
}

} // namespace clembed::generator
