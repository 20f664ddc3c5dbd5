// `intel:<device>`: ocloc, the compiler of Intel's own GPU driver.
#include "core/vendors/intel.hpp"
#include "backends/common/diagnostics.hpp"
#include "backends/common/missing_feature.hpp"
#include "backends/common/provider.hpp"
#include "backends/intel/ocloc_output.hpp"
#include "core/text/build_log.hpp"
#include "core/text/reserved_names.hpp"

namespace clembed::generator {
namespace {

constexpr Tool ocloc_tool{"ocloc", "CLEMBED_OCLOC", "intel-ocloc or intel-opencl-icd"};

// One run of ocloc's stages for one IP version.
class OclocBuild {
public:
    OclocBuild(const BackendContext& context, std::string ip_version)
        : workspace_(context), ip_version_(std::move(ip_version)) {}

    const std::string& log() const { return log_; }

    std::string release() const {
        workspace_.run_tool(ocloc_tool, {"query", "OCL_DRIVER_VERSION"});
        const std::string text = workspace_.read("OCL_DRIVER_VERSION");
        return text.substr(0, text.find_first_not_of("0123456789."));
    }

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
        require_defined(unresolved_imports(modules), is_reserved);
        return host_kernels(modules);
    }

    std::string zebin(const std::string& options) {
        Strings input{"-spirv_input", "-file", modules_.front()};
        if (modules_.size() > 1) {
            Strings arguments{"link", "-out", "linked.bc"};
            for (const std::string& module : modules_)
                arguments = joined(arguments, {"-file", module});
            workspace_.run_tool(ocloc_tool, arguments);
            input = {"-llvm_input", "-file", "linked.bc"};
        }
        // -exclude_ir: if the zebin held IR, a driver that refuses its code would silently compile that IR,
        // and the load would still report `embedded`.
        input = joined(input, {"--format", "zebin", "-exclude_ir"});
        const Outcome outcome = compile(joined(input, bindful_arguments()), options, "zebin");
        const std::string output = without_progress(outcome.output);
        if (!outcome.succeeded())
            throw Unsupported(cat({"ocloc made no code of it: ", trim(output)}));
        log_ += warnings_in(output);
        // Releases differ over whether -output_no_suffix drops the extension too.
        return workspace_.read(workspace_.has_file("zebin") ? "zebin" : "zebin.bin");
    }

private:
    // Asks for bindful addressing, if this ocloc knows the option. Newer releases default to bindless code
    // for Arc and later, which the driver recompiles from its IR, or refuses if there is none. Older ones
    // make bindful code anyway.
    Strings bindful_arguments() const {
        const Strings bindful{"-stateful_address_mode", "bindful"};
        workspace_.write("empty.cl", empty_kernel("").text);
        const bool known =
            compile(joined({"-spv_only", "-file", "empty.cl"}, bindful), "", "empty").succeeded();
        return known ? bindful : Strings();
    }

    Outcome compile(const Strings& input, const std::string& options, const std::string& stem) const {
        Strings arguments{"compile", "-device", ip_version_, "-64", "-output", stem, "-output_no_suffix"};
        if (!options.empty())
            arguments = joined(arguments, {"-options", options});
        return workspace_.attempt(ocloc_tool, joined(arguments, input));
    }

    Outcome try_translate(const Compilation& unit, const std::string& stem) const {
        workspace_.write("input.cl", unit.text);
        Outcome outcome = compile({"-spv_only", "-file", "input.cl"}, unit.options.text(), stem);
        outcome.output = map_log(without_progress(outcome.output), unit.text);
        return outcome;
    }

    // Compiles the unit to <stem>.spv, and returns the warnings.
    std::string translate(const Compilation& unit, const std::string& stem) const {
        const Outcome outcome = try_translate(unit, stem);
        if (!outcome.succeeded())
            reject_text("ocloc", ip_version_, unit, outcome.output, [&](const Compilation& probe) {
                const Outcome tried = try_translate(probe, "probe");
                return tried.succeeded() ? std::nullopt : std::optional(tried.output);
            });
        return warnings_in(outcome.output);
    }

    Workspace workspace_;
    std::string ip_version_;
    Strings modules_;
    std::string log_;
};

Identity intel_gpu(const Architecture& architecture) {
    Identity device = offline_gpu("Intel(R) OpenCL Graphics", "Intel(R) Corporation", intel_vendor_id);
    device.architecture = architecture.processor;
    device.host_system = this_system();
    return device;
}

class IntelBackend final : public Backend {
public:
    IntelBackend(const Selector& selector, BackendContext context, const Architecture& architecture)
        : Backend(intel_gpu(architecture), selector), context_(std::move(context)),
          ip_version_(architecture.name) {}

    Product compile(const Job& job) const override {
        OclocBuild build(context_, ip_version_);
        BlobInfo info;
        info.format = BlobFormat::intel_gpu;
        info.options = job.units.front().options.text();
        info.device = device();
        info.kernels = build.translate_all(job.units);
        if (info.kernels.empty())
            return {{}, build.log(), {}};
        info.assumed_macros = assumed_macros(job.units, build.sample(device(), job.units));
        require_provable(info.assumed_macros);
        info.toolchain = build.release();
        Blob blob{info, build.zebin(info.options)};
        return {{std::move(blob)}, build.log(), {}};
    }

private:
    BackendContext context_;
    std::string ip_version_;
};

} // namespace

BackendProvider intel_provider() {
    return {"intel", {&ocloc_tool}, add_for_each_architecture<IntelBackend>};
}

} // namespace clembed::generator
