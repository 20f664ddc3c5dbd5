#include "targets/driver/driver_backend.hpp"

#include "core/select/matching.hpp"
#include "targets/common/diagnostics.hpp"
#include "targets/common/missing_feature.hpp"

namespace clembed::generator {

WorkReport DriverBackend::build(const WorkerLauncher& launcher, const WorkOrder& order) const {
    return launcher.ask(order);
}

std::vector<Blob> DriverBackend::blobs_of(Blob plain, const Job& /*job*/, const WorkReport& /*built*/,
                                          Strings& /*warnings*/) const {
    return {std::move(plain)};
}

// A fresh process with an empty cache is what a user's machine will be.
std::optional<std::string> DriverBackend::reload(const std::vector<Blob>& blobs, const Job& job,
                                                 const WorkReport& built) const {
    WorkOrder order{Task::reload, local_, {{}, job.library, {}}};
    for (const Blob& blob : blobs)
        order.binaries.push_back({blob.bytes, load_options(blob.info, device()), built.signatures});
    try {
        WorkerLauncher(time_limit_).ask(order);
        return std::nullopt;
    } catch (const Error& error) {
        return error.what();
    }
}

WorkReport DriverBackend::build_or_blame(const Job& job) const {
    const WorkerLauncher launcher(time_limit_);
    const Compiles compiles = [&](const std::vector<Compilation>& units) {
        try {
            launcher.ask({Task::check, local_, {units, job.library, {}}});
            return true;
        } catch (const Error&) {
            return false;
        }
    };
    try {
        return build(launcher, {Task::build, local_, job});
    } catch (const WorkerLost&) {
        throw;
    } catch (const Unsupported&) {
        throw;
    } catch (const Error& error) {
        const std::string feature = missing_feature(device(), job.units, compiles);
        if (!feature.empty())
            throw Unsupported("the device lacks " + feature, error.build_log());
        throw;
    }
}

Product DriverBackend::compile(const Job& job) const {
    const WorkReport built = build_or_blame(job);
    if (built.why_no_binary)
        throw Unsupported(*built.why_no_binary, built.log);
    Product product;
    product.log = warnings_in(built.log);
    if (built.binary.empty())
        return product;

    Blob plain{{}, built.binary};
    plain.info.device = device();
    plain.info.options = job.units.front().options;
    plain.info.kernels = built.kernels;
    std::vector<Blob> blobs = blobs_of(std::move(plain), job, built, product.warnings);

    // Starting a driver can take longer than the loads, so the blobs go one by one only to find a bad one.
    const bool all_load = blobs.size() > 1 && !reload(blobs, job, built);
    for (Blob& blob : blobs) {
        if (const auto failure = all_load ? std::nullopt : reload({blob}, job, built))
            product.warnings.push_back(
                cat({"its ", rule_for(blob.info.format).name, " does not load again: ", *failure}));
        else
            product.blobs.push_back(std::move(blob));
    }
    if (product.blobs.empty())
        throw Unsupported(join(product.warnings, "; "), product.log);
    return product;
}

} // namespace clembed::generator
