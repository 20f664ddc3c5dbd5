// `intel:<device>`: ocloc, the compiler of Intel's own GPU driver.
#include "core/vendors/intel.hpp"
#include "core/text/build_log.hpp"
#include "targets/common/consulted_macros.hpp"
#include "targets/common/diagnostics.hpp"
#include "targets/common/target.hpp"
#include "targets/common/tools.hpp"
#include "targets/spirv/spirv_module.hpp"

namespace clembed::generator {
namespace {

constexpr Tool ocloc_tool{"ocloc", "CLEMBED_OCLOC", "intel-ocloc or intel-opencl-icd"};

// ocloc's -q would hide the diagnostics along with these.
std::string without_progress(std::string_view output) {
    std::string log;
    while (!output.empty()) {
        const std::string_view line = take_until(output, '\n');
        if (!trim(line).empty() && !starts_with(line, "Build succeeded") &&
            !starts_with(line, "Build failed") && !starts_with(line, "Command was:") &&
            !starts_with(line, "Compilation from IR"))
            log.append(line).append("\n");
    }
    return log;
}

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

    // Asks the compiler which extensions and features the device has, as far as the units care.
    Identity sample(Identity device, const std::vector<Compilation>& units) const {
        device.version = "OpenCL 3.0";
        device.features = "little-endian";
        for (const Compilation& unit : units) {
            std::string probe;
            for (const std::string& name : consulted_macros(unit))
                probe += cat({"#ifdef ", name, "\nkernel void has_", name, "(void) {}\n#endif\n"});
            if (probe.empty())
                continue;
            translate({probe, unit.options}, "probe");
            for (const std::string& kernel : read_spirv(workspace_.read("probe.spv")).kernels) {
                const std::string name = kernel.substr(4);
                (starts_with(name, "cl_") ? device.extensions : device.features) +=
                    " " + (name == "__IMAGE_SUPPORT__" ? "images" : name);
            }
        }
        return device;
    }

    // Gives the kernels' names. ocloc itself would leave an undefined function for the driver to find.
    Strings translate_all(const std::vector<Compilation>& units) {
        Strings kernels;
        Strings imports;
        Strings exports;
        for (const Compilation& unit : units) {
            const std::string stem = "unit" + decimal(static_cast<std::int64_t>(modules_.size()));
            log_ += translate(unit, stem);
            const SpirvModule module = read_spirv(workspace_.read(modules_.emplace_back(stem + ".spv")));
            kernels = joined(kernels, module.kernels);
            imports = joined(imports, module.imports);
            exports = joined(exports, module.exports);
        }
        Strings undefined;
        for (const std::string& name : imports)
            if (!contains(exports, name))
                undefined.push_back(name);
        require_defined(undefined);
        return kernels;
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
        // With IR inside, a driver that refuses the code would compile in silence, and look `embedded`.
        const Outcome outcome =
            compile(joined(input, {"--format", "zebin", "-exclude_ir"}), options, "zebin");
        const std::string output = without_progress(outcome.output);
        if (!outcome.succeeded())
            throw Unsupported(cat({"ocloc made no code of it: ", trim(output)}));
        log_ += output;
        // Releases differ over whether -output_no_suffix drops the extension too.
        return workspace_.read(workspace_.has_file("zebin") ? "zebin" : "zebin.bin");
    }

private:
    Outcome compile(const Strings& input, const std::string& options, const std::string& stem) const {
        Strings arguments{"compile", "-device", ip_version_, "-64", "-output", stem, "-output_no_suffix"};
        if (!options.empty())
            arguments = joined(arguments, {"-options", options});
        return workspace_.attempt(ocloc_tool, joined(arguments, input));
    }

    std::string translate(const Compilation& unit, const std::string& stem) const {
        workspace_.write("input.cl", unit.text);
        const Outcome outcome = compile({"-spv_only", "-file", "input.cl"}, unit.options, stem);
        std::string log = map_log(without_progress(outcome.output), unit.text);
        if (outcome.succeeded())
            return log;
        if (contains(log, "error: "))
            reject_text("ocloc", log);
        throw Unsupported(
            cat({"ocloc cannot compile for ", ip_version_, ": ", join(split(log, '\n'), ". ")}));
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
        info.options = job.units.front().options;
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

void add_intel_backends(const Selector& selector, const BackendContext& context, Backends& to) {
    for (const Architecture& architecture : selector.architectures)
        to.push_back(std::make_unique<IntelBackend>(selector, context, architecture));
}

} // namespace

Target intel_target() {
    return {"intel", {&ocloc_tool}, add_intel_backends};
}

} // namespace clembed::generator
