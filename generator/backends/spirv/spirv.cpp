// `spirv`: clang and llvm-spirv. The IR is not optimised, since drivers expect that from their own front
// ends, and llvm-spirv may refuse optimised IR.
#include "backends/clang/clang_backend.hpp"
#include "backends/clang/linkage.hpp"
#include "backends/common/provider.hpp"
#include "backends/spirv/portability.hpp"
#include "backends/spirv/translator_input.hpp"

namespace clembed::generator {
namespace {

constexpr Tool llvm_spirv_tool{"llvm-spirv", "CLEMBED_LLVM_SPIRV",
                               "the llvm-spirv package of clang's release", "", find_with_clang};
constexpr Tool spirv_val_tool{"spirv-val", "CLEMBED_SPIRV_VAL", "spirv-tools"};

// Makes the lowest version of SPIR-V that works. A device accepts only the versions that it lists, and nearly
// all list 1.0.
void translate(const Workspace& workspace) {
    const Strings files{"module.bc", "-o", "module.spv"};
    for (const std::string version : {"1.0", "1.1", "1.2"}) {
        try {
            workspace.run_tool(llvm_spirv_tool, joined({"--spirv-max-version=" + version}, files));
            return;
        } catch (const Unsupported&) {
            // The translator fails, or aborts, if the module needs a later version.
        }
    }
    workspace.run_tool(llvm_spirv_tool, joined({"--spirv-max-version=1.3"}, files));
}

Identity any_64_bit_device() {
    Identity device;
    device.address_bits = "64";
    return device;
}

class SpirvBackend final : public ClangBackend {
public:
    SpirvBackend(const Selector& selector, const BackendContext& context)
        : ClangBackend(selector, context, any_64_bit_device()) {}

private:
    std::vector<Identity> sample_devices() const override {
        Identity usual = device();
        usual.features = "__opencl_c_generic_address_space __opencl_c_program_scope_global_variables "
                         "__opencl_c_atomic_order_acq_rel __opencl_c_atomic_order_seq_cst "
                         "__opencl_c_atomic_scope_device __opencl_c_atomic_scope_all_devices "
                         "__opencl_c_read_write_images __opencl_c_subgroups "
                         "__opencl_c_work_group_collective_functions";
        std::vector<Identity> all;
        for (const char* extensions : {"cl_khr_fp64 cl_khr_fp16", "cl_khr_fp64", "cl_khr_fp16", ""})
            for (const char* version : {"3.0", "3.1", "2.2", "2.1", "2.0", "1.2"})
                all.push_back(sample_device(usual, version, extensions));
        return all;
    }

    Strings clang_arguments(const Workspace& /*workspace*/, Strings options) const override {
        // llvm-spirv turns lifetime markers into instructions that are invalid for some storage classes.
        return joined({"-target", "spir64", "-Xclang", "-disable-lifetime-markers"}, options);
    }

    std::vector<const Tool*> llvm_tools() const override { return {&llvm_link_tool, &llvm_spirv_tool}; }
    bool needs_typed_pointers() const override { return true; }

    Product finish(const Workspace& workspace, ir::Module module,
                   const BuildOptions& /*options*/) const override {
        rename_own_functions(module);
        prepare_for_translator(module);
        workspace.write("module.ll", module.text());
        run_llvm_link(workspace, {"module.ll", "-o", "module.bc"});
        translate(workspace);
        if (workspace.has_tool(spirv_val_tool))
            workspace.run_tool(spirv_val_tool, {"module.spv"});

        Blob blob{{}, workspace.read("module.spv")};
        const SpirvModule translated = read_spirv(blob.bytes);
        blob.info.format = BlobFormat::spirv;
        blob.info.device = device();
        blob.info.selector = name();
        blob.info.toolchain = translated.version;
        blob.info.assumed_macros = needed_macros(translated);
        return {{std::move(blob)}, {}, {}};
    }
};

std::unique_ptr<Backend> make_spirv_backend(const std::vector<Selector>& selectors,
                                            const LocalDevices& /*devices*/, const BackendContext& context) {
    return std::make_unique<SpirvBackend>(selectors.front(), context);
}

} // namespace

BackendProvider spirv_provider() {
    return {"spirv", {&clang_tool, &llvm_link_tool, &llvm_spirv_tool, &spirv_val_tool}, make_spirv_backend};
}

} // namespace clembed::generator
