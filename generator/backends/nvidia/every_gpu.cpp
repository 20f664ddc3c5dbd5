#include "backends/nvidia/every_gpu.hpp"

#include "backends/nvidia/assembler.hpp"
#include "backends/nvidia/ptx/options.hpp"
#include "backends/nvidia/ptx/ptx.hpp"
#include "backends/nvidia/ptx_sources.hpp"
#include "core/vendors/nvidia.hpp"

#include <algorithm>
#include <utility>

namespace clembed::generator {
namespace {

// `nvidia:all` includes a GPU that stands for all those without a cubin, and that no FOR clause names.
constexpr std::string_view any_gpu_prefix = "compute_";

// What every GPU from sm_50 on lists, for `FOR extension:<name>`.
constexpr std::string_view common_extensions =
    "cl_khr_byte_addressable_store cl_khr_fp64 cl_khr_global_int32_base_atomics "
    "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "
    "cl_khr_local_int32_extended_atomics "
    "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics cl_nv_compiler_options "
    "cl_nv_device_attribute_query cl_nv_pragma_unroll";

Identity nvidia_gpu(std::string_view prefix, std::uint32_t capability) {
    Identity device = offline_gpu(nvidia_platform, "NVIDIA Corporation", nvidia_vendor_id);
    device.architecture = cat({prefix, decimal(capability)});
    device.extensions = common_extensions;
    device.host_system = this_system();
    return device;
}

std::uint32_t capability_of(const Identity& device) {
    return nvidia_architecture(device.architecture).generation;
}

bool is_any_gpu(const SelectedGpu& gpu) {
    return starts_with(gpu.device.architecture, any_gpu_prefix);
}

// What a blob or a message calls the GPU.
Selector own_selector(const SelectedGpu& gpu) {
    return gpu.selector.kind == Selector::Kind::family && !is_any_gpu(gpu)
               ? parse_selector("nvidia:" + gpu.device.architecture)
               : gpu.selector;
}

// Makes the blobs of one PTX text.
class BlobsOfPtx {
public:
    BlobsOfPtx(const Blob& ptx, const Job& job, const Assembler& assembler, Product& product)
        : ptx_(ptx), job_(job), assembler_(assembler), product_(product), why_no_cubin_(why_no_cubin()) {}

    void make(const BackendContext& context) {
        const AssemblyOrder order = make_order();
        const Assembly assembly = assemble_with(assembler_, order, job_.units.front().options, context);
        const auto accepts = [](const Assembly::Gpu& gpu) {
            return gpu.verdict == Assembly::Verdict::accepted;
        };
        refused_by_all_ = is_any_gpu(job_.gpus.front()) &&
                          std::none_of(assembly.gpus.begin(), assembly.gpus.end(), accepts);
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
    std::optional<std::string> why_no_cubin() const {
        try {
            require_known(read_nvidia_options(job_.units.front().options.arguments()));
        } catch (const Error& error) {
            return error.what();
        }
        if (calls_printf(ptx_.bytes) && !assembler_.driver && assembler_.release < first_with_absolute_code)
            return cat({"a cubin from ", assembler_.name,
                        " that calls printf may crash the driver. Use ptxas ",
                        release_text(first_with_absolute_code), " or later"});
        return std::nullopt;
    }

    AssemblyOrder make_order() const {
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
            for (const std::uint32_t capability : assembler_.capabilities)
                order.gpus.push_back({capability, Effort::check});
        if (can_spin(ptx_.bytes))
            order.ptx_targets.erase(order.ptx_targets.begin(),
                                    std::lower_bound(order.ptx_targets.begin(), order.ptx_targets.end(),
                                                     first_independent_scheduling));
        return order;
    }

    // A blob that `capture` has made in the same way, and that reaches every device which a new one would.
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
        blob.info.selector = own_selector(gpu).text;
        blob.info.toolchain = std::move(toolchain);
        blob.info.options = job_.units.front().options.text();
        return blob;
    }

    void add_gap(const SelectedGpu& gpu, std::string reason) {
        product_.gaps.push_back({own_selector(gpu), std::move(reason)});
    }

    std::string refusal(std::string_view log) const {
        log = trim(log);
        return cat({assembler_.name, " refuses the PTX: ", take_until(log, '\n'),
                    refused_by_all_
                        ? ". No GPU that it knows takes it, so correct the inline assembly or the option"
                        : ". Give this GPU other code with FOR, name the GPUs that can run it, or use a "
                          "recent ptxas"});
    }

    void add_cubin(const SelectedGpu& gpu, const Assembly::Gpu& made, std::uint32_t ptx_target) {
        if (std::optional<Blob> blob = from_pack(BlobFormat::cubin, gpu.device)) {
            product_.blobs.push_back(std::move(*blob));
        } else if (made.verdict == Assembly::Verdict::refused) {
            if (!refused_by_all_ || gpu.selector.kind != Selector::Kind::family)
                add_gap(gpu, refusal(made.messages));
        } else if (made.verdict == Assembly::Verdict::unknown_gpu) {
            if (gpu.selector.kind != Selector::Kind::family)
                add_gap(
                    gpu,
                    cat({assembler_.name, " does not know ", gpu.device.architecture,
                         ". Give the path of a ptxas that does with CLEMBED_PTXAS or --tool ptxas=<path>"}));
        } else if (why_no_cubin_) {
            leave_to_ptx(gpu, ptx_target, *why_no_cubin_);
        } else if (!made.cubin) {
            leave_to_ptx(gpu, ptx_target,
                         cat({assembler_.makes_cubin_for(capability_of(gpu.device))
                                  ? "the driver's cache holds no cubin that clembed can read"
                                  : "only ptxas makes cubins for a GPU that this machine lacks",
                              ". Install ", ptxas_tool.package}));
        } else {
            add_blob(BlobFormat::cubin, gpu, *made.cubin, release_text(assembler_.release)).info.route +=
                ", assembled by " + assembler_.name;
        }
    }

    void leave_to_ptx(const SelectedGpu& gpu, std::uint32_t ptx_target, std::string_view reason) {
        if (ptx_target == 0 || ptx_target > capability_of(gpu.device))
            add_gap(gpu, cat({"the PTX needs a later GPU, and ", reason}));
        else
            warn_once(cat({"it gets PTX only: ", reason}));
    }

    void warn_once(const std::string& warning) {
        if (!contains(product_.warnings, warning))
            product_.warnings.push_back(warning);
    }

    // It goes by the job's lowest GPU that can run it, since the job's settings are that GPU's.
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
    bool refused_by_all_ = false; ///< Then one gap, that of `nvidia:all`, stands for its GPUs.
};

// For the messages that concern them all.
Selector as_one(const std::vector<Selector>& selectors) {
    Selector all = selectors.front();
    for (auto next = selectors.begin() + 1; next != selectors.end(); ++next)
        all.text += ", " + next->text;
    return all;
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
        try {
            assembler_ = find_assembler(local_gpu_, context_);
        } catch (const Error& error) {
            why_no_assembler_ = error.what();
        }
        select(selectors);
    }

    SelectedGpus gpus() const override { return gpus_; }

    Product compile(const Job& job) const override {
        if (!assembler_)
            throw Unsupported(why_no_assembler_);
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
    void assemble(const std::vector<Blob>& texts, const Job& job, Product& product) const {
        if (job.gpus.empty())
            return;
        for (const Blob& ptx : texts)
            BlobsOfPtx(ptx, job, *assembler_, product).make(context_);
    }

    // Gives the oldest GPUs a PTX of their own, and takes them out of the job.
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

    // Lowest first. Code for "sm_90a" may use more instructions, but none that OpenCL C has, so it is made
    // for sm_90.
    void select(const std::vector<Selector>& selectors) {
        std::map<std::uint32_t, const Selector*> selected;
        for (const Selector& selector : selectors) {
            for (const Architecture& architecture : selector.architectures)
                selected[architecture.generation] = &selector;
            if (selector.kind != Selector::Kind::family)
                continue;
            gpus_.push_back({device(), selector});
            if (assembler_)
                for (const std::uint32_t capability : assembler_->capabilities)
                    selected.emplace(capability, &selector);
        }
        for (const auto [capability, selector] : selected)
            gpus_.push_back({nvidia_gpu("sm_", capability), *selector});
    }

    BackendContext context_;
    std::optional<LocalDevice> local_gpu_;
    std::optional<Assembler> assembler_;
    std::string why_no_assembler_;
    SelectedGpus gpus_;
};

} // namespace

std::unique_ptr<Backend> make_nvidia_backend(const std::vector<Selector>& selectors,
                                             const LocalDevices& devices, const BackendContext& context) {
    return std::make_unique<EveryGpuBackend>(selectors, devices, context);
}

} // namespace clembed::generator
