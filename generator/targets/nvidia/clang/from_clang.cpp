#include "targets/nvidia/clang/from_clang.hpp"

#include "core/vendors/nvidia.hpp"
#include "targets/clang/clang_backend.hpp"
#include "targets/clang/llvm_ir.hpp"
#include "targets/common/diagnostics.hpp"
#include "targets/nvidia/clang/built_ins.hpp"
#include "targets/nvidia/ptx/options.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

constexpr Tool libclc_tool{"libclc", "CLEMBED_LIBCLC", "the libclc package of clang's release",
                           "/usr/lib/clc/nvptx64--nvidiacl.bc /usr/lib64/clc/nvptx64--nvidiacl.bc "
                           "/usr/share/clc/nvptx64--nvidiacl.bc"};

Strings missing_from_libclc(std::string_view ir) {
    Strings missing = declared_functions(ir);
    missing.erase(std::remove(missing.begin(), missing.end(), "vprintf"), missing.end());
    return missing;
}

// Clang drops reqd_work_group_size for this target, and the driver reads it from .reqntid.
std::string with_required_sizes(std::string ptx, const std::vector<IrKernel>& kernels) {
    for (const IrKernel& kernel : kernels) {
        const std::size_t entry = ptx.find(cat({".entry ", kernel.name, "("}));
        const std::size_t body = ptx.find("\n{", entry);
        if (!kernel.required_size.empty() && body != ptx.npos && ptx.find(".reqntid", entry) > body)
            ptx.insert(body, "\n.reqntid " + kernel.required_size);
    }
    return ptx;
}

class ClangPtxBackend final : public ClangBackend {
public:
    ClangPtxBackend(const Selector& selector, const BackendContext& context, Identity gpu)
        : ClangBackend(selector, context, std::move(gpu)),
          capability_(nvidia_architecture(device().architecture).generation) {}

private:
    std::vector<Identity> sample_devices() const override {
        return {sample_device(device(), "3.0", "cl_khr_fp64")};
    }

    // PTX runs on later GPUs, and OpenCL C needs nothing newer than sm_80. So clang need not know the GPU.
    std::string ptx_version() const { return capability_ >= 80 ? "7.0" : "6.3"; }
    Strings processor_arguments() const {
        return {"-target",
                "nvptx64-nvidia-nvcl",
                "-march=sm_" + decimal(std::min(capability_, 80U)),
                "--cuda-path=none",
                "-Xclang",
                "-target-feature",
                "-Xclang",
                "+ptx" + replace_all(ptx_version(), ".", "")};
    }

    Strings target_arguments(const Workspace& /*workspace*/, Strings options) const override {
        Strings arguments = processor_arguments();
        for (const std::string& option : read_nvidia_options(options).portable) {
            if (option == "-cl-denorms-are-zero")
                arguments = joined(arguments, {"-Xclang", "-fdenormal-fp-math-f32=preserve-sign"});
            else
                arguments.push_back(option);
        }
        return arguments;
    }

    std::string make_ptx(const Workspace& workspace, const std::string& ir,
                         const std::string& options) const {
        workspace.write("module.ll", with_vprintf(ir));
        workspace.write("work_items.ll", nvidia_work_item_functions());
        run_llvm_link(workspace, {"--only-needed", "--internalize", "module.ll", "work_items.ll",
                                  workspace.path_of(libclc_tool).u8string(), "-S", "-o", "linked.ll"});
        const std::string linked = with_native_functions(workspace.read("linked.ll"));
        require_built_ins(missing_from_libclc(linked), "libclc");
        workspace.write("linked.ll", linked);

        Strings arguments = joined(common_arguments(), processor_arguments());
        // The driver's compiler divides and takes roots within OpenCL's error bounds, unless told otherwise.
        if (!has_word(options, "-cl-fp32-correctly-rounded-divide-sqrt"))
            arguments =
                joined(arguments, {"-mllvm", "-nvptx-prec-divf32=1", "-mllvm", "-nvptx-prec-sqrtf32=0"});
        workspace.run_tool(clang_tool, joined(arguments, {"-w", "-S", "linked.ll", "-o", "module.ptx"}));
        const std::string_view vprintf = ".func  (.param .b32 func_retval0) vprintf\n";
        return with_required_sizes(
            replace_all(workspace.read("module.ptx"), cat({"\n", vprintf}), cat({"\n.extern ", vprintf})),
            kernels_in(ir));
    }

    Product finish(const Workspace& workspace, const std::string& ir,
                   const std::string& options) const override {
        Blob ptx{{}, make_ptx(workspace, ir, options)};
        ptx.info.format = BlobFormat::ptx;
        ptx.info.toolchain = ptx_version();
        return {{std::move(ptx)}, {}, {}};
    }

    std::uint32_t capability_;
};

} // namespace

std::vector<const Tool*> clang_ptx_tools() {
    return {&clang_tool, &llvm_link_tool, &libclc_tool};
}

std::unique_ptr<Backend> make_clang_ptx_backend(const Selector& selector, const BackendContext& context,
                                                Identity gpu) {
    return std::make_unique<ClangPtxBackend>(selector, context, std::move(gpu));
}

} // namespace clembed::generator
