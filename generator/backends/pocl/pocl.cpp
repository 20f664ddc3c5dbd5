// PoCL compiles a kernel again at its first launch with each work-group size, unless the binary has code for
// that size. POCL_BINARY_SPECIALIZE_WG asks for such code. A binary holds all that PoCL's cache has for the
// program, so the last of several builds with one cache gives the code of them all.
#include "core/vendors/pocl.hpp"
#include "backends/common/provider.hpp"
#include "backends/driver/driver_backend.hpp"

namespace clembed::generator {
namespace {

// Those of LOCAL_SIZES, and those of the recorded launches.
Strings wanted_sizes(const WorkerLauncher& launcher, const WorkOrder& order) {
    Strings sizes = order.job.local_sizes;
    WorkOrder question{Task::choose_groups, order.device};
    for (const Launch& launch : order.job.launches)
        add_once(launch.is_global ? question.global_sizes : sizes, launch.size);
    if (!question.global_sizes.empty())
        for (const std::string& size : launcher.ask(question).group_sizes)
            add_once(sizes, size);
    return sizes;
}

class PoclBackend final : public DriverBackend {
public:
    using DriverBackend::DriverBackend;

private:
    WorkReport build(const WorkerLauncher& launcher, const WorkOrder& order) const override {
        if (order.job.library)
            return launcher.ask(order);
        const auto extract = [&](const Strings& sizes, std::string_view grid) {
            Strings variants;
            for (const std::string& size : sizes)
                variants.push_back(cat({replace_all(size, "x", "-"), "-goffs0", grid}));
            return launcher.ask(order, {{"POCL_BINARY_SPECIALIZE_WG", join(variants, ",")}});
        };

        const Strings wanted = wanted_sizes(launcher, order);
        Strings sizes = wanted;
        WorkReport built = extract(sizes, "");
        for (const std::string& size : built.group_sizes)
            add_once(sizes, size);
        if (sizes.empty() || built.binary.empty())
            return built;
        if (sizes != wanted)
            extract(sizes, "");
        // PoCL has separate code for small grids. It needs a further process, since PoCL skips it after
        // making the general code.
        built.binary = extract(sizes, "-smallgrid").binary;
        return built;
    }
};

std::unique_ptr<Backend> make_pocl_backend(const LocalDevice& device, const BackendContext& context) {
    if (device.identity.type != "cpu")
        return std::make_unique<DriverBackend>(device, context);
    return std::make_unique<PoclBackend>(device, context);
}

} // namespace

BackendProvider pocl_provider() {
    return {"pocl", {}, nullptr, pocl_platform, make_pocl_backend};
}

} // namespace clembed::generator
