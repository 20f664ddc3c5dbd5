#include "backends/nvidia/blobs_of_ptx.hpp"

#include "backends/nvidia/offline_gpu.hpp"
#include "backends/nvidia/ptx/ptx.hpp"
#include "backends/nvidia/ptx_sources.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

class BlobsOfPtx {
public:
    BlobsOfPtx(const Blob& ptx, const Job& job, const Assembler& assembler, Product& product)
        : ptx_(ptx), job_(job), assembler_(assembler), product_(product) {}

    void make(const BackendContext& context) {
        why_no_cubin_ = context.other_system
                            ? describe_other_system("a cubin", *context.other_system)
                            : assembler_.why_cubin_is_unsafe(ptx_.bytes, job_.units.front().options);
        const AssemblyOrder order = make_order(context);
        const Assembly assembly = assemble_with(assembler_, order, job_.units.front().options, context);
        refused_by_all_ = is_any_gpu(job_.gpus.front()) &&
                          std::none_of(assembly.gpus.begin(), assembly.gpus.end(),
                                       [](const AssemblerRun& run) { return run.accepted(); });
        auto made = assembly.gpus.begin();
        for (const SelectedGpu& gpu : job_.gpus)
            if (!is_any_gpu(gpu))
                add_cubin(gpu, *made++, assembly.ptx_target);
        if (assembly.ptx_target != 0)
            add_ptx(assembly.ptx_target, assembly.ptx_version);
        else if (is_any_gpu(job_.gpus.front()))
            add_gap(job_.gpus.front(), refusal(assembly.gpus.back().messages));
    }

private:
    AssemblyOrder make_order(const BackendContext& context) const {
        AssemblyOrder order{ptx_.bytes, {}, {}};
        for (const SelectedGpu& gpu : job_.gpus) {
            if (is_any_gpu(gpu))
                continue;
            const bool wanted = !why_no_cubin_ && !from_pack(BlobFormat::cubin, gpu.device);
            order.gpus.push_back({capability_of(gpu.device), wanted ? Effort::make_cubin : Effort::check});
            order.ptx_targets.push_back(capability_of(gpu.device));
        }
        if (is_any_gpu(job_.gpus.front()))
            order.ptx_targets.assign(desktop_capabilities.begin(), desktop_capabilities.end());
        // The PTX is checked by assembling it for some GPU.
        if (order.gpus.empty())
            for (const std::uint32_t capability : assembler_.capabilities(context))
                order.gpus.push_back({capability, Effort::check});
        while (!order.ptx_targets.empty() && !is_safe_on_later_gpus(ptx_.bytes, order.ptx_targets.front()))
            order.ptx_targets.erase(order.ptx_targets.begin());
        return order;
    }

    // A PREBUILT blob for this architecture that `capture` made from the driver's PTX. A cubin from a newer
    // major release of CUDA loads on fewer drivers, so it is taken only if no new one can be made.
    std::optional<Blob> from_pack(BlobFormat format, const Identity& device) const {
        for (const Entry& entry : job_.prebuilt) {
            BlobInfo info = decode_blob(entry.metadata);
            if (info.format == format && info.is_offline() && is_from_nvidia_compiler(info) &&
                info.device.architecture == device.architecture &&
                (format == BlobFormat::ptx ||
                 (info.device.host_system == device.host_system &&
                  (why_no_cubin_ || !assembler_.makes_cubin_for(capability_of(device)) ||
                   cuda_release(info) / 100 <= assembler_.release / 100))))
                return Blob{std::move(info), read_payload(entry)};
        }
        return std::nullopt;
    }

    Blob& add_blob(BlobFormat format, const SelectedGpu& gpu, std::string bytes, std::string toolchain) {
        Blob& blob = product_.blobs.emplace_back(Blob{ptx_.info, std::move(bytes)});
        blob.info.format = format;
        blob.info.device = gpu.device;
        blob.info.device.driver_version = ptx_.info.device.driver_version;
        blob.info.selector = gpu.name;
        blob.info.toolchain = std::move(toolchain);
        blob.info.options = job_.units.front().options.text();
        return blob;
    }

    void add_gap(const SelectedGpu& gpu, const std::string& reason, Cause cause = {}) {
        product_.gaps.push_back({gpu, Unsupported(std::move(cause), reason)});
    }

    std::string refusal(std::string_view log) const {
        log = trim(log);
        return cat({assembler_.name, " refuses the PTX: ", take_until(log, '\n'),
                    refused_by_all_
                        ? ". No GPU that it knows takes it, so correct the inline assembly or the option"
                        : ". Give this GPU other code with FOR, name the GPUs that can run it, or use a "
                          "recent ptxas"});
    }

    void add_cubin(const SelectedGpu& gpu, const AssemblerRun& made, std::uint32_t ptx_target) {
        if (std::optional<Blob> blob = from_pack(BlobFormat::cubin, gpu.device)) {
            product_.blobs.push_back(std::move(*blob));
        } else if (made.verdict == Verdict::refused) {
            if (!refused_by_all_ || gpu.selector.kind != Selector::Kind::family)
                add_gap(gpu, refusal(made.messages));
        } else if (made.verdict == Verdict::unknown_gpu) {
            if (gpu.selector.kind != Selector::Kind::family)
                add_gap(
                    gpu,
                    cat({assembler_.name, " does not know ", gpu.device.architecture,
                         ". Give the path of a ptxas that does with CLEMBED_PTXAS or --tool ptxas=<path>"}),
                    {Cause::Kind::unknown_gpu, "ptxas"});
        } else if (why_no_cubin_) {
            leave_to_ptx(gpu, ptx_target, *why_no_cubin_);
        } else if (!made.cubin) {
            leave_to_ptx(gpu, ptx_target, assembler_.why_cubin_is_missing(capability_of(gpu.device)));
        } else {
            add_blob(BlobFormat::cubin, gpu, *made.cubin, release_text(assembler_.release)).info.route +=
                ", assembled by " + assembler_.name;
        }
    }

    void leave_to_ptx(const SelectedGpu& gpu, std::uint32_t ptx_target, std::string_view reason) {
        const std::string warning = cat({"it gets PTX only: ", reason});
        if (ptx_target == 0 || ptx_target > capability_of(gpu.device))
            add_gap(gpu, cat({"the PTX needs a later GPU, and ", reason}));
        else if (!contains(product_.warnings, warning))
            product_.warnings.push_back(warning);
    }

    // The PTX is labelled with the job's lowest GPU that can run it, since a load applies that GPU's FOR
    // clauses.
    void add_ptx(std::uint32_t target, std::uint32_t version) {
        SelectedGpu gpu = *std::find_if(job_.gpus.begin(), job_.gpus.end(), [&](const SelectedGpu& each) {
            return is_any_gpu(each) || capability_of(each.device) >= target;
        });
        if (is_any_gpu(gpu))
            gpu.device = nvidia_gpu(any_gpu_prefix, target);
        if (std::optional<Blob> blob = from_pack(BlobFormat::ptx, gpu.device))
            product_.blobs.push_back(std::move(*blob));
        else
            add_blob(BlobFormat::ptx, gpu, with_ptx_version(with_ptx_target(ptx_.bytes, target), version),
                     ptx_version_text(version));
    }

    const Blob& ptx_;
    const Job& job_;
    const Assembler& assembler_;
    Product& product_;
    std::optional<std::string> why_no_cubin_;
    /// No GPU accepts the PTX. One gap for `nvidia:all` is then reported, and not one for each GPU.
    bool refused_by_all_ = false;
};

} // namespace

void add_blobs_of_ptx(const Blob& ptx, const Job& job, const Assembler& assembler,
                      const BackendContext& context, Product& product) {
    BlobsOfPtx(ptx, job, assembler, product).make(context);
}

} // namespace clembed::generator
