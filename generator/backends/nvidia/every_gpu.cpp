#include "backends/nvidia/every_gpu.hpp"

#include "backends/clang/llvm_tools.hpp"
#include "backends/nvidia/blobs_of_ptx.hpp"
#include "backends/nvidia/offline_gpu.hpp"
#include "backends/nvidia/ptx/ptx.hpp"
#include "backends/nvidia/ptx_sources.hpp"

#include <algorithm>
#include <exception>
#include <utility>

namespace clembed::generator {
namespace {

bool is_family(const Selector& selector) {
    return selector.kind == Selector::Kind::family;
}

class EveryGpuBackend final : public Backend {
public:
    EveryGpuBackend(const std::vector<Selector>& selectors, const LocalDevices& devices,
                    BackendContext context)
        : Backend(nvidia_gpu(any_gpu_prefix, desktop_capabilities.front()), as_one(selectors)),
          context_(std::move(context)) {
        for (const LocalDevice& local : devices)
            if (!local_gpu_ && local.identity.platform_name == nvidia_platform &&
                capability_of(local.identity) != 0)
                local_gpu_ = local;
        std::vector<std::uint32_t> family;
        try {
            Assembler assembler = find_assembler(local_gpu_, context_);
            if (std::any_of(selectors.begin(), selectors.end(), is_family))
                family = assembler.capabilities(context_);
            assembler_ = std::move(assembler);
        } catch (const Error&) {
            why_no_assembler_ = std::current_exception();
        }
        select(selectors, family);
    }

    SelectedGpus gpus() const override { return gpus_; }

    // The driver of this machine's GPU makes the PTX.
    std::string other_inputs() const override { return local_gpu_ ? encode(local_gpu_->identity) : ""; }

    Product compile(const Job& job) const override {
        if (!assembler_)
            report_no_assembler(job);
        Product product = get_ptx(job, local_gpu_, context_);
        const std::vector<Blob> texts = std::exchange(product.blobs, {});
        Job rest = job;
        if (std::any_of(texts.begin(), texts.end(),
                        [](const Blob& ptx) { return computes_with_halfs(ptx.bytes); }))
            serve_gpus_without_halfs(rest, product);
        assemble(texts, rest, product);
        return product;
    }

private:
    // Without a GPU or a pack, the clang route is next. So its missing tools are named together with ptxas.
    [[noreturn]] void report_no_assembler(const Job& job) const {
        if (!local_gpu_ && job.prebuilt.empty())
            require_tools({&ptxas_tool, &clang_tool, &llvm_link_tool}, context_);
        try {
            std::rethrow_exception(why_no_assembler_);
        } catch (const Unsupported&) {
            throw;
        } catch (const Error& error) {
            throw Unsupported(error.what());
        }
    }

    void assemble(const std::vector<Blob>& texts, const Job& job, Product& product) const {
        if (job.gpus.empty())
            return;
        for (const Blob& ptx : texts)
            add_blobs_of_ptx(ptx, job, *assembler_, context_, product);
    }

    // GPUs before sm_53 lack instructions for halfs. This compiles a separate PTX for them with clang, and
    // removes them from the job.
    void serve_gpus_without_halfs(Job& job, Product& product) const {
        Job older = job;
        SelectedGpus newer;
        older.gpus.clear();
        for (const SelectedGpu& gpu : job.gpus)
            (is_any_gpu(gpu) || capability_of(gpu.device) >= first_with_halfs ? newer : older.gpus)
                .push_back(gpu);
        if (older.gpus.empty())
            return;
        try {
            assemble(ptx_from_clang(older, context_).blobs, older, product);
            job.gpus = newer;
        } catch (const Error&) {
            // They stay in the job, and the assembler says which instruction they lack.
        }
    }

    // Fills gpus_, lowest first. `nvidia:sm_90a` is treated as sm_90, since OpenCL C needs none of its extra
    // instructions.
    void select(const std::vector<Selector>& selectors, const std::vector<std::uint32_t>& family) {
        std::map<std::uint32_t, const Selector*> selected;
        for (const Selector& selector : selectors) {
            for (const Architecture& architecture : selector.architectures)
                selected[architecture.generation] = &selector;
            if (!is_family(selector))
                continue;
            gpus_.push_back({device(), selector, selector.text});
            for (const std::uint32_t capability : family)
                selected.emplace(capability, &selector);
        }
        for (const auto [capability, selector] : selected) {
            Identity gpu = nvidia_gpu("sm_", capability);
            gpu.host_system = context_.other_system.value_or(gpu.host_system);
            gpus_.push_back(
                {gpu, *selector, is_family(*selector) ? "nvidia:" + gpu.architecture : selector->text});
        }
    }

    BackendContext context_;
    std::optional<LocalDevice> local_gpu_;
    std::optional<Assembler> assembler_;
    std::exception_ptr why_no_assembler_;
    SelectedGpus gpus_;
};

} // namespace

std::unique_ptr<Backend> make_nvidia_backend(const std::vector<Selector>& selectors,
                                             const LocalDevices& devices, const BackendContext& context) {
    return std::make_unique<EveryGpuBackend>(selectors, devices, context);
}

} // namespace clembed::generator
