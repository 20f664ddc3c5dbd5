#include "backends/common/gpu_backend.hpp"

#include "system/cores.hpp"

#include <set>

namespace clembed::generator {

void GpuBackend::start(const std::vector<Selector>& selectors, FunctionRef<void()> ask_tools) {
    try {
        ask_tools();
    } catch (const Error&) {
        why_no_tools_ = std::current_exception();
    }

    // A GPU that is named counts as named, even if `<vendor>:all` stands for it too.
    std::set<std::string> seen;
    const auto add = [&](const Selector& selector, const Architectures& architectures) {
        for (const Architecture& gpu : architectures)
            if (seen.insert(gpu.name).second)
                gpus_.push_back(select(selector, gpu));
    };
    for (const Selector& selector : selectors)
        add(selector, selector.architectures);
    for (const Selector& selector : selectors) {
        if (selector.kind != Selector::Kind::family)
            continue;
        if (!why_no_tools_ && known_gpus().empty())
            why_no_tools_ = std::make_exception_ptr(
                Unsupported({Cause::Kind::unknown_gpu, "compiler"},
                            "the compiler knows none of these GPUs. Install a newer one"));
        if (why_no_tools_)
            gpus_.push_back({device(), selector, selector.text});
        else
            add(selector, known_gpus());
    }
}

std::vector<SelectedGpus> GpuBackend::share_front_end(const Job& job) const {
    if (why_no_tools_ || job.gpus.size() == 1)
        return {job.gpus};
    return grouped_by(job.gpus, [&](const SelectedGpu& gpu) { return front_end_key(job, gpu); });
}

Product GpuBackend::compile(const Job& job) const {
    if (why_no_tools_)
        std::rethrow_exception(why_no_tools_);
    return compile_group(job);
}

Product blobs_for_each(const SelectedGpus& gpus, FunctionRef<Blob(const SelectedGpu&)> make) {
    std::vector<Blob> blobs(gpus.size());
    std::vector<std::optional<Unsupported>> problems(gpus.size());
    on_idle_cores(gpus.size(), [&](std::size_t i) {
        try {
            blobs[i] = make(gpus[i]);
        } catch (const Unsupported& problem) {
            problems[i] = problem;
        }
    });
    Product product;
    for (std::size_t i = 0; i < gpus.size(); ++i) {
        if (problems[i])
            product.gaps.push_back({gpus[i], *problems[i]});
        else
            product.blobs.push_back(std::move(blobs[i]));
    }
    return product;
}

} // namespace clembed::generator
