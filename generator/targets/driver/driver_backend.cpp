#include "targets/driver/driver_backend.hpp"

#include "core/select/matching.hpp"
#include "core/vendors/vendors.hpp"

namespace clembed::generator {

WorkReport DriverBackend::build(const WorkerLauncher& launcher, const WorkOrder& order) const {
    return launcher.ask(order);
}

std::vector<Blob> DriverBackend::blobs_of(Blob plain, const Job& /*job*/, const WorkReport& /*built*/,
                                          Strings& /*warnings*/) const {
    return {std::move(plain)};
}

// A fresh process with an empty cache is what a user's machine will be.
void DriverBackend::verify(const Blob& blob, const Job& job, const WorkReport& built) const {
    const WorkOrder order{Task::reload, device_, {{{"", blob.info.options}}, job.library, {}}, blob.bytes};
    const WorkReport reloaded = WorkerLauncher(time_limit_).ask(order);
    for (const std::string& signature : built.signatures)
        if (!contains(reloaded.signatures, signature))
            refuse({"it lacks the kernel ", signature});
}

Product DriverBackend::compile(const Job& job) const {
    const WorkReport built = build(WorkerLauncher(time_limit_), {Task::build, device_, job, ""});
    if (!built.failure.empty())
        throw Unsupported(built.failure, built.log);
    Product product;
    product.log = built.log;
    if (built.binary.empty())
        return product;

    Blob plain{{}, built.binary};
    plain.info.device = device_;
    plain.info.options = job.units.front().options;
    plain.info.kernels = built.kernels;
    for (Blob& blob : blobs_of(std::move(plain), job, built, product.warnings)) {
        try {
            verify(blob, job, built);
            product.blobs.push_back(std::move(blob));
        } catch (const Error& error) {
            product.warnings.push_back(
                cat({"its ", format_name(blob.info.format), " does not load again: ", error.what()}));
        }
    }
    if (product.blobs.empty())
        throw Unsupported(join(product.warnings, "; "), product.log);
    return product;
}

std::unique_ptr<Backend> make_driver_backend(const Identity& device, std::chrono::seconds time_limit) {
    if (device.platform_name == nvidia_platform)
        return make_nvidia_backend(device, time_limit);
    if (device.platform_name == pocl_platform && device.type == "cpu")
        return make_pocl_backend(device, time_limit);
    return std::make_unique<DriverBackend>(device, time_limit);
}

} // namespace clembed::generator
