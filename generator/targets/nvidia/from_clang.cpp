// `nvidia:sm_<n>`: clang and libclc make PTX, and ptxas makes a cubin of it.
#include "core/vendors/vendors.hpp"
#include "targets/clang/clang_backend.hpp"
#include "targets/clang/llvm_ir.hpp"
#include "targets/common/diagnostics.hpp"
#include "targets/common/target.hpp"
#include "targets/nvidia/built_ins.hpp"

#include <algorithm>

namespace clembed::generator {
namespace {

// Code for "sm_90a" may use more instructions, but none that OpenCL C has. The device reports sm_90.
std::uint32_t capability_of(const Selector& selector) {
    return leading_number(selector.argument.substr(3));
}

Identity nvidia_gpu(std::uint32_t capability) {
    Identity device = offline_gpu(nvidia_platform, "NVIDIA Corporation", nvidia_vendor_id);
    device.architecture = "sm_" + decimal(capability);
    device.host_system = this_system();
    return device;
}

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

// These options of NVIDIA's driver act on the assembler, and leave no trace in PTX.
Strings assembler_arguments(const std::string& options) {
    Strings arguments;
    const Strings words = split(replace_all(options, "=", " "), ' ');
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i] == "-cl-nv-maxrregcount" && i + 1 < words.size())
            arguments.push_back("--maxrregcount=" + words[i + 1]);
        else if (words[i] == "-cl-nv-opt-level" && i + 1 < words.size())
            arguments.push_back("--opt-level=" + words[i + 1]);
    }
    return arguments;
}

std::string major_cuda_release(const Workspace& workspace) {
    const std::string banner = workspace.run_tool("ptxas", {"--version"});
    const std::size_t at = banner.find("release ");
    if (at == banner.npos)
        throw Unsupported("ptxas --version names no CUDA release");
    return decimal(leading_number(banner.substr(at + 8)));
}

class PtxasBackend final : public ClangBackend {
public:
    PtxasBackend(const Selector& selector, const BackendContext& context)
        : ClangBackend(selector, context, nvidia_gpu(capability_of(selector))),
          capability_(capability_of(selector)) {}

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
        for (const std::string& option : options) {
            if (option == "-cl-denorms-are-zero")
                arguments = joined(arguments, {"-Xclang", "-fdenormal-fp-math-f32=preserve-sign"});
            else if (!starts_with(option, "-cl-nv-") && !is_digit(option.front()))
                arguments.push_back(option);
        }
        return arguments;
    }

    std::string make_ptx(const Workspace& workspace, const std::string& ir,
                         const std::string& options) const {
        workspace.write("module.ll", with_vprintf(ir));
        workspace.write("work_items.ll", nvidia_work_item_functions());
        run_llvm_link(workspace, {"--only-needed", "--internalize", "module.ll", "work_items.ll",
                                  workspace.tool("libclc").u8string(), "-S", "-o", "linked.ll"});
        const std::string linked = with_native_functions(workspace.read("linked.ll"));
        require_built_ins(missing_from_libclc(linked), "libclc");
        workspace.write("linked.ll", linked);

        Strings arguments = joined(common_arguments(), processor_arguments());
        // The driver's compiler divides and takes roots within OpenCL's error bounds, unless told otherwise.
        if (!has_word(options, "-cl-fp32-correctly-rounded-divide-sqrt"))
            arguments =
                joined(arguments, {"-mllvm", "-nvptx-prec-divf32=1", "-mllvm", "-nvptx-prec-sqrtf32=0"});
        workspace.run_tool("clang", joined(arguments, {"-w", "-S", "linked.ll", "-o", "module.ptx"}));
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

        // This checks the PTX, even where the cubin is of no use.
        workspace.write("module.ptx", ptx.bytes);
        const std::string log = workspace.run_tool(
            "ptxas", joined(assembler_arguments(options),
                            {"--gpu-name", device().architecture, "module.ptx", "-o", "module.cubin"}));
        if (contains(ptx.bytes, "vprintf"))
            return {{std::move(ptx)},
                    log,
                    {"it gets PTX only: a cubin from ptxas that calls printf crashes the driver"}};

        Blob cubin{{}, workspace.read("module.cubin")};
        cubin.info.format = BlobFormat::cubin;
        cubin.info.toolchain = major_cuda_release(workspace);
        return {{std::move(cubin), std::move(ptx)}, log, {}};
    }

    std::uint32_t capability_;
};

} // namespace

std::unique_ptr<Backend> make_ptxas_backend(const Selector& selector, const BackendContext& context) {
    return std::make_unique<PtxasBackend>(selector, context);
}

} // namespace clembed::generator
