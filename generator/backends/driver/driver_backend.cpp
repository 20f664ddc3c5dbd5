#include "backends/driver/driver_backend.hpp"

#include "backends/common/diagnostics.hpp"
#include "backends/common/missing_feature.hpp"
#include "core/select/matching.hpp"

namespace clembed::generator {

WorkReport DriverBackend::build(const WorkerLauncher& launcher, const WorkOrder& order) const {
    return launcher.ask(order);
}

std::vector<Blob> DriverBackend::blobs_of(Blob plain, const Job& /*job*/, const WorkReport& /*built*/,
                                          Strings& /*warnings*/) const {
    return {std::move(plain)};
}

// Loads the blob as a user's machine will: in a fresh process, with an empty driver cache.
void DriverBackend::verify(const Blob& blob, const Job& job, const WorkReport& built) const {
    const WorkOrder order{
        Task::reload, local_, {{{"", load_options(blob.info, device())}}, job.library, {}}, blob.bytes};
    const WorkReport reloaded = WorkerLauncher(time_limit_).ask(order);
    for (const std::string& signature : built.signatures)
        if (!contains(reloaded.signatures, signature))
            refuse({"it lacks the kernel ", signature});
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
            throw Unsupported({Cause::Kind::missing_feature, feature}, "the device lacks " + feature,
                              error.build_log());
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
    plain.info.options = job.units.front().options.text();
    plain.info.kernels = built.kernels;
    for (Blob& blob : blobs_of(std::move(plain), job, built, product.warnings)) {
        try {
            if (!contains(built.reloaded, to_string(digest(blob.bytes))))
                verify(blob, job, built);
            product.blobs.push_back(std::move(blob));
        } catch (const Error& error) {
            product.warnings.push_back(
                cat({"its ", rule_for(blob.info.format).name, " does not load again: ", error.what()}));
        }
    }
    if (product.blobs.empty())
        throw Unsupported(join(product.warnings, "; "), product.log);
    return product;
}

} // namespace clembed::generator
