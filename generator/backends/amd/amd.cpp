// `amd:<target ID>`: clang, ROCm's device libraries and lld, which is what ROCm's driver runs too.
#include "core/vendors/amd.hpp"
#include "backends/clang/clang_backend.hpp"
#include "backends/common/diagnostics.hpp"
#include "backends/common/provider.hpp"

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

Identity amd_gpu(const std::string& target_id) {
    Identity device = offline_gpu(amd_platform, "Advanced Micro Devices, Inc.", amd_vendor_id);
    device.name = target_id;
    return device;
}

class AmdBackend final : public ClangBackend {
public:
    AmdBackend(const Selector& selector, const BackendContext& context, const Architecture& architecture)
        : ClangBackend(selector, context, amd_gpu(architecture.name)) {}

private:
    std::vector<Identity> sample_devices() const override {
        Identity rocm = device();
        rocm.driver_version = "(HSA1.1,LC)";
        const char* extensions = "cl_khr_fp64 cl_khr_fp16 cl_amd_media_ops cl_amd_media_ops2";
        return {sample_device(rocm, "2.0", extensions), sample_device(rocm, "1.2", extensions)};
    }

    std::vector<const Tool*> llvm_tools() const override { return {&llvm_link_tool, &ld_lld_tool}; }

    // Code objects have version 4. Earlier ones cannot leave xnack and sramecc unspecified, which the
    // matching rule expects. Later ones must record uniform work-groups in a field that clang 15 does not
    // write, whereas for version 4 the driver takes that from load_options().
    Strings processor_arguments() const {
        return {"-target", "amdgcn-amd-amdhsa", "-mcpu=" + device().name, "-mcode-object-version=4"};
    }

    Strings clang_arguments(const Workspace& workspace, Strings options) const override {
        options.push_back("--rocm-device-lib-path=" + workspace.path_of(rocm_device_libs_tool).u8string());
        return joined(processor_arguments(), options);
    }

    Product finish(const Workspace& workspace, ir::Module module,
                   const BuildOptions& /*options*/) const override {
        require_built_ins(module.declared_functions(), "ROCm's device library");
        workspace.write("module.ll", module.text());
        workspace.run_tool(clang_tool, joined(joined(common_arguments(), processor_arguments()),
                                              {"-nogpulib", "-c", "module.ll", "-o", "module.o"}));
        workspace.run_tool(ld_lld_tool, {"-shared", "--no-undefined", "module.o", "-o", "module.hsaco"});
        Blob blob{{}, workspace.read("module.hsaco")};
        // Clang 15 silently drops calls of printf, and then writes no table of formats.
        if (module.find_function("printf") != nullptr && !contains(blob.bytes, "amdhsa.printf"))
            require_built_ins({"printf"}, "this clang");
        blob.info.format = BlobFormat::amdgpu;
        return {{std::move(blob)}, {}, {}};
    }
};

} // namespace

BackendProvider amd_provider() {
    return {"amd",
            {&clang_tool, &llvm_link_tool, &ld_lld_tool, &rocm_device_libs_tool},
            add_for_each_architecture<AmdBackend>};
}

} // namespace clembed::generator
