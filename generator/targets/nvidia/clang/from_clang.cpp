#include "targets/nvidia/clang/from_clang.hpp"

#include "targets/clang/clang_backend.hpp"
#include "targets/clang/llvm_ir.hpp"
#include "targets/common/diagnostics.hpp"
#include "targets/nvidia/clang/built_ins.hpp"
#include "targets/nvidia/clang/opaque_arguments.hpp"
#include "targets/nvidia/clang/printf.hpp"
#include "targets/nvidia/clang/program_ir.hpp"
#include "targets/nvidia/ptx/options.hpp"
#include "targets/nvidia/ptx/ptx.hpp"

namespace clembed::generator {
namespace {

// A toolkit has bin/ptxas and nvvm/libdevice.
fs::path find_with_ptxas(const Tool& /*tool*/, const BackendContext& context) {
    const fs::path ptxas =
        find_tool({"ptxas", "CLEMBED_PTXAS", "the CUDA toolkit", "/usr/local/cuda/bin/ptxas"}, context);
    if (ptxas.empty())
        return {};
    const fs::path path = fs::canonical(ptxas).parent_path().parent_path() / "nvvm/libdevice/libdevice.10.bc";
    return fs::exists(path) ? path : fs::path();
}

constexpr Tool libdevice_tool{"libdevice", "CLEMBED_LIBDEVICE", "the CUDA toolkit, which has libdevice.10.bc",
                              "/usr/lib/nvidia-cuda-toolkit/libdevice/libdevice.10.bc", find_with_ptxas};
constexpr Tool libclc_tool{"libclc", "CLEMBED_LIBCLC", "the libclc package of clang's release",
                           "/usr/lib/clc/nvptx64--nvidiacl.bc /usr/lib64/clc/nvptx64--nvidiacl.bc "
                           "/usr/share/clc/nvptx64--nvidiacl.bc"};

// What NVIDIA's driver has, and clang's target does not list.
constexpr std::string_view nvidia_extensions =
    "-cl-ext=+cl_khr_3d_image_writes,+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics,"
    "+__opencl_c_images,+__opencl_c_3d_image_writes";

// LLVM's limits suit a processor with cheap calls and branches. With these it inlines, unrolls and turns
// branches into selections about as far as the driver's compiler does.
Strings tuning_arguments() {
    Strings arguments{"-fno-vectorize", "-fno-slp-vectorize"};
    for (const char* limit :
         {"-inline-threshold=100000", "-unroll-threshold-aggressive=1500", "-unroll-partial-threshold=300",
          "-two-entry-phi-node-folding-threshold=32", "-phi-node-folding-threshold=4"})
        arguments = joined(arguments, {"-mllvm", limit});
    return arguments;
}

// The driver provides vprintf, and LLVM answers __nvvm_reflect.
Strings undefined_built_ins(std::string_view ir) {
    Strings undefined;
    for (const std::string& symbol : declared_functions(ir))
        if (!starts_with(symbol, "llvm.") && !has_word("vprintf __nvvm_reflect", symbol))
            undefined.push_back(symbol);
    return undefined;
}

// OpenCL C needs no instruction newer than sm_50, and images need version 4.3. Clang does not read the
// program's own assembly, so whoever assembles the PTX may have to raise both.
Strings processor_arguments() {
    return {"-target", "nvptx64-nvidia-nvcl", "-march=sm_50", "--cuda-path=none",
            "-Xclang", "-target-feature",     "-Xclang",      "+ptx43"};
}

// The driver takes `asm`, and lets a program pass on a vector with a lane that it never set.
Strings language_arguments(const FloatRules& rules) {
    return joined(front_end_arguments(rules), {"-fasm", "-Xclang", "-no-enable-noundef-analysis", "-Xclang",
                                               std::string(nvidia_extensions)});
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
        : ClangBackend(selector, context, std::move(gpu)) {}

private:
    std::vector<Identity> sample_devices() const override {
        return {sample_device(device(), "3.0", "cl_khr_fp64")};
    }

    Strings target_arguments(const Workspace& /*workspace*/, Strings options) const override {
        return joined(joined(processor_arguments(), read_nvidia_options(options).portable),
                      language_arguments(float_rules(options)));
    }

    // Leaves the program with its built-ins in linked.ll, and gives the warnings.
    Strings link_built_ins(const Workspace& workspace, const std::string& ir, const FloatRules& rules) const {
        const bool has_libdevice = workspace.has_tool(libdevice_tool);
        const Strings arguments =
            joined(joined(common_arguments(), processor_arguments()), language_arguments(rules));
        const Strings files = compile_built_ins(
            workspace, ir, arguments, rules, has_libdevice ? workspace.path_of(libdevice_tool) : fs::path());
        const auto link = [&](const Strings& inputs) {
            run_llvm_link(workspace,
                          joined(inputs, {"--only-needed", "--internalize", "-S", "-o", "linked.ll"}));
            return undefined_built_ins(workspace.read("linked.ll"));
        };
        workspace.write("module.ll", without_reassociation(with_inlinable_calls(with_vprintf(ir))));
        const Strings undefined = link(joined({"module.ll"}, files));
        if (has_libdevice || undefined.empty()) {
            require_built_ins(undefined, "the clang route");
            return {};
        }
        // If libclc is missing too, libdevice is the one to ask for.
        const Tool& library = workspace.has_tool(libclc_tool) ? libclc_tool : libdevice_tool;
        require_built_ins(link({"linked.ll", workspace.path_of(library).u8string()}), "libclc");
        return {cat(
            {"its mathematics comes from libclc, and can take three times as long as from source. Install ",
             libdevice_tool.package, ", or give that file's path with ", libdevice_tool.variable})};
    }

    Product finish(const Workspace& workspace, const std::string& ir,
                   const std::string& options) const override {
        const FloatRules rules = float_rules(split_arguments(options));
        Strings warnings = link_built_ins(workspace, ir, rules);

        const Strings arguments =
            joined(joined(common_arguments(), processor_arguments()),
                   joined(tuning_arguments(), back_end_arguments(rules, !limits_contraction(ir))));
        workspace.run_tool(clang_tool, joined(arguments, {"-w", "-S", "linked.ll", "-o", "module.ptx"}));

        const std::string_view vprintf = ".func  (.param .b32 func_retval0) vprintf\n";
        const std::string text =
            replace_all(workspace.read("module.ptx"), cat({"\n", vprintf}), cat({"\n.extern ", vprintf}));
        Blob ptx{{}, with_required_sizes(with_opaque_types(text, opaque_arguments(ir)), kernels_in(ir))};
        ptx.info.format = BlobFormat::ptx;
        ptx.info.toolchain = ptx_directive(ptx.bytes, ".version");
        return {{std::move(ptx)}, {}, std::move(warnings)};
    }
};

} // namespace

std::vector<const Tool*> clang_ptx_tools() {
    return {&clang_tool, &llvm_link_tool, &libdevice_tool, &libclc_tool};
}

std::unique_ptr<Backend> make_clang_ptx_backend(const Selector& selector, const BackendContext& context,
                                                Identity gpu) {
    return std::make_unique<ClangPtxBackend>(selector, context, std::move(gpu));
}

} // namespace clembed::generator
