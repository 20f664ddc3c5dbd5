#include "backends/intel/ocloc_build.hpp"

#include "backends/common/diagnostics.hpp"
#include "backends/common/gpu_backend.hpp"
#include "backends/common/missing_feature.hpp"
#include "backends/intel/ocloc_output.hpp"
#include "backends/intel/zebin.hpp"
#include "core/text/build_log.hpp"
#include "core/text/reserved_names.hpp"
#include "core/vendors/vendors.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

constexpr std::uint32_t image_capability = 13; // ImageBasic, in SPIR-V.

// One run of ocloc's front end, and any number of runs of its back end.
class OclocBuild {
public:
    OclocBuild(const Ocloc& ocloc, const BackendContext& context, Architecture front_end_gpu)
        : ocloc_(ocloc), workspace_(context), front_end_gpu_(std::move(front_end_gpu)) {}

    const std::string& log() const { return log_; }

    // Returns `device` with the extensions and features that the units test, as a probe shows that ocloc
    // defines them.
    Identity sample(Identity device, const std::vector<Compilation>& units) const {
        device.version = "OpenCL 3.0";
        device.features = "little-endian";
        for (const Compilation& unit : units) {
            const std::string probe = macro_probe(consulted_macros(unit));
            if (probe.empty())
                continue;
            translate({probe, unit.options}, "probe");
            add_probed_macros(device, read_spirv(workspace_.read("probe.spv")).kernels);
        }
        return device;
    }

    // Compiles each unit to SPIR-V, and returns the kernels' names. It also reports undefined functions,
    // which ocloc would leave for the driver to find.
    Strings translate_all(const std::vector<Compilation>& units) {
        std::vector<SpirvModule> modules;
        for (const Compilation& unit : units) {
            const std::string stem = "unit" + decimal(modules_.size());
            log_ += translate(unit, stem);
            modules.push_back(read_spirv(workspace_.read(modules_.emplace_back(stem + ".spv"))));
        }
        for (const SpirvModule& module : modules)
            uses_images_ |=
                std::count(module.capabilities.begin(), module.capabilities.end(), image_capability) != 0;
        require_defined(unresolved_imports(modules), is_reserved);
        return host_kernels(modules);
    }

    // Returns the arguments that give the back end the whole program.
    Strings link() const {
        if (modules_.size() == 1)
            return {"-spirv_input", "-file", modules_.front()};
        Strings arguments{"link", "-out", "linked.bc"};
        for (const std::string& module : modules_)
            arguments = joined(arguments, {"-file", module});
        workspace_.run_tool(ocloc_tool, arguments);
        return {"-llvm_input", "-file", "linked.bc"};
    }

    // Thread-safe, since each GPU has its own files.
    std::string zebin(const Architecture& gpu, const Strings& input, const std::string& options,
                      std::string& warnings) const {
        const std::string stem = "zebin_" + replace_all(gpu.name, ".", "_");
        const Outcome outcome = run_back_end(gpu, input, options, stem);
        const std::string output = without_progress(outcome.output);
        if (!outcome.succeeded() && uses_images_ && lacks_images(gpu, stem))
            throw Unsupported({Cause::Kind::missing_feature, "images"}, "the GPU lacks images", output);
        if (!outcome.succeeded())
            throw Unsupported(cat({"ocloc made no code of it: ", summary_of(output)}), output);
        warnings = warnings_in(output);
        // Releases differ over whether -output_no_suffix drops the extension too.
        std::string bytes = workspace_.read(workspace_.has_file(stem) ? stem : stem + ".bin");
        require_loadable(bytes, gpu);
        return bytes;
    }

private:
    // -exclude_ir: if the zebin held IR, a driver that refuses its code would silently compile that IR, and
    // the load would still report `embedded`.
    //
    // Newer releases default to bindless code for Arc and later, which the driver does not load as it is. So
    // this asks for bindful code first. The newest GPUs have none, and need bindless code only for images.
    Outcome run_back_end(const Architecture& gpu, const Strings& input, const std::string& options,
                         const std::string& stem) const {
        const Strings arguments = joined(input, {"--format", "zebin", "-exclude_ir"});
        if (ocloc_.chooses_addressing)
            if (Outcome bindful =
                    compile(gpu, joined(arguments, {"-stateful_address_mode", "bindful"}), options, stem);
                bindful.succeeded())
                return bindful;
        return compile(gpu, arguments, options, stem);
    }

    // The front end takes images for every GPU, so only the back end can tell.
    bool lacks_images(const Architecture& gpu, const std::string& stem) const {
        workspace_.write("image.cl",
                         "kernel void k(write_only image2d_t i) { write_imagei(i, (int2)0, 0); }\n");
        workspace_.write("empty.cl", empty_kernel("").text);
        return !compile(gpu, {"-file", "image.cl"}, "", stem).succeeded() &&
               compile(gpu, {"-file", "empty.cl"}, "", stem).succeeded();
    }

    Outcome compile(const Architecture& gpu, const Strings& input, const std::string& options,
                    const std::string& stem) const {
        Strings arguments{"compile", "-device", gpu.name, "-64", "-output", stem, "-output_no_suffix"};
        if (!options.empty())
            arguments = joined(arguments, {"-options", options});
        return workspace_.attempt(ocloc_tool, joined(arguments, input));
    }

    Outcome try_translate(const Compilation& unit, const std::string& stem) const {
        workspace_.write("input.cl", unit.text);
        Outcome outcome =
            compile(front_end_gpu_, {"-spv_only", "-file", "input.cl"}, unit.options.text(), stem);
        outcome.output = map_log(without_progress(outcome.output), unit.text);
        return outcome;
    }

    // The message leaves out the IP version, so that all unknown GPUs share it.
    void require_known_gpu() const {
        const Outcome outcome = try_translate(empty_kernel(""), "probe");
        if (!outcome.succeeded())
            throw Unsupported(
                {Cause::Kind::unknown_gpu, "ocloc"},
                cat({"ocloc cannot compile for this target. Install a newer one. It says: ",
                     replace_all(summary_of(outcome.output), front_end_gpu_.name, "<IP version>")}),
                outcome.output);
    }

    // Compiles the unit to <stem>.spv, and returns the warnings.
    std::string translate(const Compilation& unit, const std::string& stem) const {
        const Outcome outcome = try_translate(unit, stem);
        if (outcome.succeeded())
            return warnings_in(outcome.output);
        require_known_gpu();
        reject_text("ocloc", unit, outcome.output, [&](const Compilation& probe) {
            const Outcome tried = try_translate(probe, "probe");
            return tried.succeeded() ? std::nullopt : std::optional(tried.output);
        });
    }

    const Ocloc& ocloc_;
    Workspace workspace_;
    Architecture front_end_gpu_;
    Strings modules_;
    bool uses_images_ = false;
    std::string log_;
};

} // namespace

Architecture intel_architecture_of(const SelectedGpu& gpu) {
    return find_vendor("intel")->architecture_of(gpu.device);
}

Product make_zebins(const Job& job, const Ocloc& ocloc, const BackendContext& context) {
    OclocBuild build(ocloc, context, intel_architecture_of(job.gpus.front()));
    BlobInfo info;
    info.format = BlobFormat::intel_gpu;
    info.toolchain = ocloc.release;
    info.options = job.units.front().options.text();
    info.kernels = build.translate_all(job.units);
    if (info.kernels.empty())
        return {{}, build.log(), {}};
    info.assumed_macros = assumed_macros(job.units, build.sample(job.gpus.front().device, job.units));
    require_provable(info.assumed_macros);

    const Strings input = build.link();
    Strings warnings(job.gpus.size());
    Product product = blobs_for_each(job.gpus, [&](const SelectedGpu& gpu) {
        std::string& own_warnings = warnings[static_cast<std::size_t>(&gpu - job.gpus.data())];
        Blob blob{info, build.zebin(intel_architecture_of(gpu), input, info.options, own_warnings)};
        blob.info.device = gpu.device;
        blob.info.selector = gpu.name;
        return blob;
    });
    product.log = build.log();
    for (const std::string& each : warnings)
        product.log += contains(product.log, each) ? "" : each;
    return product;
}

} // namespace clembed::generator
