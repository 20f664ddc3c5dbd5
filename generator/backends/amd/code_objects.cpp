#include "backends/amd/code_objects.hpp"

#include "backends/clang/clang_backend.hpp"
#include "backends/common/diagnostics.hpp"
#include "backends/common/gpu_backend.hpp"
#include "core/vendors/amd.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

fs::path find_device_libraries(const Tool& /*tool*/, const BackendContext& context) {
    return find_near_clang("amdgcn/bitcode", context);
}

constexpr Tool ld_lld_tool{"ld.lld", "CLEMBED_LD_LLD", "lld", "", find_with_clang};
constexpr Tool rocm_device_libs_tool{
    "rocm-device-libs", "CLEMBED_ROCM_DEVICE_LIBS", "rocm-device-libs",
    "/usr/lib/x86_64-linux-gnu/amdgcn/bitcode /usr/lib64/amdgcn/bitcode /opt/rocm/amdgcn/bitcode",
    find_device_libraries};

std::vector<Identity> rocm_samples(Identity gpu) {
    gpu.driver_version = "(HSA1.1,LC)";
    const char* extensions = "cl_khr_fp64 cl_khr_fp16 cl_khr_subgroups cl_amd_media_ops cl_amd_media_ops2";
    return {sample_device(gpu, "2.0", extensions), sample_device(gpu, "1.2", extensions)};
}

// Code objects have version 4. Earlier ones cannot leave xnack and sramecc unspecified, which the matching
// rule expects. Later ones must record uniform work-groups in a field that clang 15 does not write, whereas
// for version 4 the driver takes that from load_options().
Strings arguments_for(const Identity& gpu) {
    return {"-target", "amdgcn-amd-amdhsa", "-mcpu=" + gpu.name, "-mcode-object-version=4"};
}

// The number by which the device libraries know a processor: 9010 for gfx90a, and 10301 for gfx1031.
std::string isa_version(const Architecture& gpu) {
    const auto digits =
        static_cast<std::uint32_t>(std::stoul(gpu.processor.substr(gpu.processor.size() - 2), nullptr, 16));
    return decimal(gpu.generation * 1000 + digits / 16 * 100 + digits % 16);
}

// The front end names its processor, and that one's features, in each function. Without them, the back end's
// -mcpu decides.
void forget_processor(ir::Module& module) {
    const auto names_processor = [](const std::string& attribute) {
        return starts_with_any(attribute, R"("target-cpu" "target-features")");
    };
    for (auto& [number, attributes] : module.attribute_groups)
        attributes.erase(std::remove_if(attributes.begin(), attributes.end(), names_processor),
                         attributes.end());
}

void set_isa_version(ir::Module& module, const Architecture& gpu) {
    for (ir::Variable& variable : module.variables)
        if (starts_with(variable.name, "__oclc_ISA_version")) // Linked units each have a copy, with a suffix.
            variable.value = isa_version(gpu);
}

// The accelerators from gfx940 on have no instructions for images.
bool lacks_images(const SelectedGpu& gpu) {
    return starts_with_any(gpu.device.name, "gfx94 gfx95");
}

bool uses_images(const ir::Module& module) {
    const Strings symbols = module.declared_functions();
    return std::any_of(symbols.begin(), symbols.end(),
                       [](const std::string& symbol) { return starts_with(symbol, "llvm.amdgcn.image."); });
}

class AmdCompiler final : public ClangBackend {
public:
    AmdCompiler(const SelectedGpus& gpus, const BackendContext& context)
        : ClangBackend(gpus.front().selector, context, gpus.front().device), gpus_(gpus) {}

private:
    std::vector<Identity> sample_devices() const override { return rocm_samples(device()); }

    Strings clang_arguments(const Workspace& workspace, Strings options) const override {
        options.push_back("--rocm-device-lib-path=" + workspace.path_of(rocm_device_libs_tool).u8string());
        return joined(arguments_for(device()), options);
    }

    static Blob code_object(const Workspace& workspace, const ir::Module& module, const SelectedGpu& gpu) {
        workspace.write("module.ll", module.text());
        workspace.run_tool(clang_tool, joined(joined(common_arguments(), arguments_for(gpu.device)),
                                              {"-nogpulib", "-c", "module.ll", "-o", "module.o"}));
        workspace.run_tool(ld_lld_tool, {"-shared", "--no-undefined", "module.o", "-o", "module.hsaco"});
        Blob blob{{}, workspace.read("module.hsaco")};
        // Clang 15 silently drops calls of printf, and then writes no table of formats.
        if (module.find_function("printf") != nullptr && !contains(blob.bytes, "amdhsa.printf"))
            require_built_ins({"printf"}, "this clang");
        blob.info.format = BlobFormat::amdgpu;
        blob.info.device = gpu.device;
        blob.info.selector = gpu.name;
        return blob;
    }

    Product finish(const Workspace& workspace, ir::Module module,
                   const BuildOptions& /*options*/) const override {
        require_built_ins(module.declared_functions(), "ROCm's device library");
        if (gpus_.size() > 1)
            forget_processor(module);
        return blobs_for_each(gpus_, [&](const SelectedGpu& gpu) {
            ir::Module own = module;
            if (gpus_.size() > 1)
                set_isa_version(own, amd_architecture(gpu.device.name));
            try {
                return code_object(workspace.another(), own, gpu);
            } catch (const Unsupported& problem) {
                if (lacks_images(gpu) && uses_images(own))
                    throw Unsupported({Cause::Kind::missing_feature, "images"}, "the GPU lacks images",
                                      problem.build_log());
                throw;
            }
        });
    }

    SelectedGpus gpus_;
};

} // namespace

std::vector<const Tool*> amd_tools() {
    return {&clang_tool, &llvm_link_tool, &ld_lld_tool, &rocm_device_libs_tool};
}

BackendContext with_amd_tools(const BackendContext& context) {
    BackendContext complete =
        with_complete_llvm(context, {&llvm_link_tool, &ld_lld_tool, &rocm_device_libs_tool}, {});
    require_tools(amd_tools(), complete);
    return complete;
}

Strings known_amd_processors(const BackendContext& context) {
    const Workspace workspace(context);
    const fs::path libraries = workspace.path_of(rocm_device_libs_tool);
    Strings known;
    for (const std::string& line :
         split(workspace.run_tool(clang_tool,
                                  {"-target", "amdgcn-amd-amdhsa", "-nogpulib", "--print-supported-cpus"}),
               '\n'))
        if (const std::string_view name = trim(line);
            starts_with(name, "gfx") &&
            fs::exists(libraries / cat({"oclc_isa_version_", name.substr(3), ".bc"})))
            known.emplace_back(name);
    return known;
}

// Within a generation, the front end's results differ only in what forget_processor() removes, and in the ISA
// version. These cases need a run of their own:
// - a target ID with features, such as gfx90a:xnack-;
// - a text that tests the processor's macro, or calls a function such as __builtin_amdgcn_sdot4;
// - a GPU without images, where LLVM needs the features to drop the library's functions for images.
Strings amd_front_end_key(const Job& job, const SelectedGpu& gpu) {
    const Architecture architecture = amd_architecture(gpu.device.name);
    const bool names_amdgcn = std::any_of(job.units.begin(), job.units.end(), [](const Compilation& unit) {
        return contains(unit.text, "amdgcn") || contains(unit.options.text(), "amdgcn");
    });
    if (architecture.generation == 0 || !architecture.features.empty() || names_amdgcn || lacks_images(gpu))
        return {architecture.name};
    return joined({decimal(architecture.generation)},
                  assumed_macros(job.units, rocm_samples(gpu.device).front()));
}

Product make_code_objects(const Job& job, const BackendContext& context) {
    return AmdCompiler(job.gpus, context).compile(job);
}

} // namespace clembed::generator
